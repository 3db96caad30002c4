import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { DAY_MS } from '../../shared/durations.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCore } from '../core/use-core.ts';
import { datedTitle } from '../text/labels.ts';
import { Select } from '../ui/field.tsx';

/** A choice among the matches that can take live posts. Until one is made: the source's own, today's, or the desk's. */
export function useMatchChoice(assignedId?: number) {
  const matches = (useCore('matches', {}).data?.matches ?? []).filter(({ kind }) => kind === 'real');
  const [chosenId, choose] = useState<number>();
  const [nowMs] = useState(Date.now);
  const [chosen, assigned, open] = [chosenId, assignedId, useOpenMatchId()].map((wanted) =>
    matches.find(({ id }) => id === wanted),
  );
  const isToday = ({ match: { kickoff } }: StoredMatch) => !kickoff || Math.abs(Date.parse(kickoff) - nowMs) < DAY_MS;
  const today = open && isToday(open) ? open : matches.find(isToday);
  return { matches, chosen: chosen ?? assigned ?? today ?? open ?? matches[0], choose };
}

export function MatchSelect({ matches, chosen, choose }: ReturnType<typeof useMatchChoice>) {
  const options = matches.map(({ id, match }) => [String(id), datedTitle(match)] as const);
  return (
    <Select
      label="Match"
      value={String(chosen?.id ?? '')}
      options={options.length > 0 ? options : [['', 'Create one under Matches first']]}
      onChange={(id) => choose(Number(id))}
    />
  );
}
