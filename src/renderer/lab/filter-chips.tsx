import type { PostFilter } from '../../shared/lab.ts';
import { capital } from '../text/format.ts';
import { Chip } from '../ui/badge.tsx';
import { decimal, likes } from './figures.ts';
import { changeFilter } from './lab-state.ts';
import { useLikesWord } from './likes-word.ts';

/** In log10(likes + 1): the end of a range that has none. */
export const ANY_LIKES = 20;

const likesIn = ([from, to]: [number, number]) =>
  to < ANY_LIKES ? `${likes(from)} to under ${likes(to)}` : `${likes(from)} or more`;

const wordsFor = (
  { search, terms, standing, mood, author, worth, predicted, real }: PostFilter,
  likesWord: string,
) => ({
  search: search && `Search: ${search}`,
  terms: terms && `Has: ${terms.join(', ')}`,
  standing: standing && capital(standing),
  mood: mood && `${capital(mood)} mood`,
  author,
  worth: worth && `Worth: ${worth.map((value) => decimal(value, 2)).join(' to ')}`,
  predicted: predicted && `Predicted likes: ${likesIn(predicted)}`,
  real: real && `${likesWord} likes: ${likesIn(real)}`,
});

interface ChipsProps {
  matchId: number;
  filter: PostFilter;
  /** By default, all. */
  fields?: (keyof PostFilter)[];
}

/** The filters that are set, each with a way to lift it. */
export function FilterChips({ matchId, filter, fields }: ChipsProps) {
  const set = Object.entries(wordsFor(filter, useLikesWord(matchId))).filter(
    ([field, words]) => words && (fields?.includes(field as never) ?? true),
  );
  if (set.length === 0) return null;
  return (
    <ul className="chips" aria-label="Filters">
      {set.map(([field, words]) => (
        <Chip
          key={field}
          removeLabel={`Remove ${words}`}
          onRemove={() => changeFilter(matchId, { [field]: undefined })}
        >
          {words}
        </Chip>
      ))}
    </ul>
  );
}
