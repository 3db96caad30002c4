import { Undo2 } from 'lucide-react';
import { memo, useState } from 'react';
import type { Match } from '../../../shared/match.ts';
import { noteOwnEdit } from '../../core/settings.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { compact } from '../../text/format.ts';
import { AddTerm } from '../../ui/add-term.tsx';
import { Chip } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { useDesk } from '../desk-context.ts';

const SHOWN_AT_FIRST = 8;

const without = (terms: string[], term: string) => terms.filter((other) => other.toLowerCase() !== term.toLowerCase());

export const LearntTerms = memo(function LearntTerms() {
  const { matchId, match } = useDesk();
  const { addedTerms, struckTerms } = match;
  const learnt = (useCore('match', { matchId }).data?.learntTerms ?? []).filter(
    ({ term }) => !addedTerms.includes(term) && !struckTerms.includes(term),
  );
  const [showsAll, setShowsAll] = useState(false);
  const update = useCommand('matches/update');
  const place = (terms: string[], list?: keyof Pick<Match, 'addedTerms' | 'struckTerms'>) => {
    const lists = { addedTerms: terms.reduce(without, addedTerms), struckTerms: terms.reduce(without, struckTerms) };
    if (list) lists[list].push(...terms);
    update.mutate({ matchId, base: match, match: { ...match, ...lists } }, { onSuccess: noteOwnEdit });
  };
  return (
    <section className="block" aria-label="Learnt terms">
      <h2 className="eyebrow">Learnt terms</h2>
      {learnt.length === 0 && <p className="note">Names that keep appearing beside the teams are listed here.</p>}
      <ul className="chips">
        {addedTerms.map((term) => (
          <Chip key={term} removeLabel={`Remove ${term}`} onRemove={() => place([term])}>
            {term}
            <small>added</small>
          </Chip>
        ))}
        {learnt.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ term, posts }) => (
          <Chip key={term} removeLabel={`Strike ${term}`} onRemove={() => place([term], 'struckTerms')}>
            {term}
            <small>{compact(posts)}</small>
          </Chip>
        ))}
        {struckTerms.map((term) => (
          <Chip key={term} icon={Undo2} removeLabel={`Restore ${term}`} onRemove={() => place([term])}>
            <s>{term}</s>
          </Chip>
        ))}
      </ul>
      {learnt.length > SHOWN_AT_FIRST && (
        <Button small tone="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${learnt.length}`}
        </Button>
      )}
      <AddTerm label="Add a term" onAdd={(terms) => place(terms, 'addedTerms')} />
    </section>
  );
});
