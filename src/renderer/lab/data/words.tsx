import { useState } from 'react';
import type { DataStudy, Terms } from '../../../shared/lab-statistics.ts';
import type { PostFilter } from '../../../shared/lab.ts';
import { count, percent, plural } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import type { Range } from '../chart-parts.ts';
import { ANY_LIKES } from '../filter-chips.tsx';
import { changeFocus } from '../lab-state.ts';
import { Lacking } from '../panel-parts.tsx';

const FIELDS = [
  ['text', 'Text'],
  ['bio', 'Bios'],
] as const;
const SIZES = [
  ['unigrams', 'Words'],
  ['bigrams', 'Pairs'],
] as const;
const FORMS = [
  ['counts', 'Counts'],
  ['cloud', 'Cloud'],
] as const;
const COUNTS_SHOWN = 14;

interface WordsProps {
  matchId: number;
  filter: PostFilter;
  study: DataStudy;
  popularLikes: number;
  onPopularLikes(likes: number): void;
}

export function Words({ matchId, filter, study, popularLikes, onPopularLikes }: WordsProps) {
  const [field, setField] = useState<'text' | 'bio'>('text');
  const [size, setSize] = useState<'unigrams' | 'bigrams'>('unigrams');
  const [form, setForm] = useState<'counts' | 'cloud'>('counts');
  // What is being typed, which may be no number yet.
  const [typed, setTyped] = useState<string>();
  const hasLikes = study.distributions[0]!.posts > 0;
  const { topTenthLikes } = study;
  const { popular, rest } = study[field];
  const Shown = form === 'counts' ? Counts : Cloud;
  const popularFrom = Math.log10(popularLikes + 1);
  /** Opens Posts on just those that were counted: of one group, under the present filters, with the term. */
  function showPosts(term: string, [least, most]: Range) {
    const [from, to] = filter.real ?? [0, ANY_LIKES];
    const real: Range | undefined = hasLikes ? [Math.max(from, least), Math.min(to, most)] : undefined;
    const terms = [...new Set([...(filter.terms ?? []), term])];
    changeFocus(matchId, { filter: { ...filter, terms, real }, postId: undefined }, 'posts');
  }
  const groups = [
    {
      name: 'Popular',
      group: popular,
      range: [popularFrom, ANY_LIKES] as Range,
      lack: hasLikes ? (
        <span>
          No post has {count(popularLikes)} likes or more.{' '}
          {topTenthLikes && topTenthLikes < popularLikes && (
            <Button small onClick={() => onPopularLikes(topTenthLikes)}>
              Take the top tenth: {count(topTenthLikes)} or more
            </Button>
          )}
        </span>
      ) : (
        'These posts have no like counts, so none can be called popular.'
      ),
    },
    {
      name: hasLikes ? 'The rest' : 'All posts',
      group: rest,
      range: [0, popularFrom] as Range,
      lack: 'Every post is popular.',
    },
  ];
  return (
    <Panel
      title="Commonest words"
      about="How many posts have each. Links, tags, mentions, numbers and stop words are left out."
    >
      <div className="row wrap">
        <Tabs label="Where to count" value={field} options={FIELDS} onChange={setField} />
        <Tabs label="What to count" value={size} options={SIZES} onChange={setSize} />
        <Tabs label="How to show it" value={form} options={FORMS} onChange={setForm} />
        <label className="row push note">
          Popular from
          <input
            className="input lab-popular"
            type="number"
            min={1}
            disabled={!hasLikes}
            value={typed ?? popularLikes}
            onBlur={() => setTyped(undefined)}
            onChange={({ target: { value, valueAsNumber } }) => {
              setTyped(value);
              if (Number.isSafeInteger(valueAsNumber) && valueAsNumber > 0) onPopularLikes(valueAsNumber);
            }}
          />
          likes
        </label>
      </div>
      {field === 'bio' && popular.posts + rest.posts === 0 ? (
        <Lacking>These posts do not give their authors’ bios.</Lacking>
      ) : (
        <div className="lab-words">
          {groups.map(({ name, group, range, lack }) => (
            <section key={name} aria-label={name}>
              <h3>
                {name} <span className="note">{plural(group.posts, 'post')}</span>
              </h3>
              {group[size].length > 0 ? (
                <Shown terms={group[size]} onChoose={field === 'text' ? (term) => showPosts(term, range) : undefined} />
              ) : (
                <Lacking>{group.posts > 0 ? 'They have no such terms.' : lack}</Lacking>
              )}
            </section>
          ))}
        </div>
      )}
    </Panel>
  );
}

interface TermsProps {
  terms: Terms;
  onChoose?(term: string): void;
}

function Term({ term, onChoose }: { term: string } & Pick<TermsProps, 'onChoose'>) {
  if (!onChoose) return <bdi className="clip">{term}</bdi>;
  return (
    <button type="button" className="clip" title="Show its posts" onClick={() => onChoose(term)}>
      <bdi>{term}</bdi>
    </button>
  );
}

function Counts({ terms, onChoose }: TermsProps) {
  return (
    <ol className="lab-counts">
      {terms.slice(0, COUNTS_SHOWN).map(({ term, count: posts }) => (
        <li key={term}>
          <Term term={term} onChoose={onChoose} />
          <i style={{ width: percent(posts / terms[0]!.count) }} />
          <span className="figure">{count(posts)}</span>
        </li>
      ))}
    </ol>
  );
}

/** A term's area follows its count, and the commonest sit in the middle. */
function Cloud({ terms, onChoose }: TermsProps) {
  const inwards = [
    ...terms.filter((_, rank) => rank % 2 === 1).toReversed(),
    ...terms.filter((_, rank) => rank % 2 === 0),
  ];
  const largest = terms[0]!.term.includes(' ') ? 2 : 3.3;
  return (
    <ul className="lab-cloud">
      {inwards.map(({ term, count: posts }) => {
        const size = Math.sqrt(posts / terms[0]!.count);
        return (
          <li
            key={term}
            data-strong={size > 0.6 || undefined}
            style={{ fontSize: `${Math.max(0.8, largest * size)}rem` }}
          >
            <Term term={term} onChoose={onChoose} />
            <span className="unseen">{plural(posts, 'post')}</span>
          </li>
        );
      })}
    </ul>
  );
}
