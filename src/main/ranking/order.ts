import type { OrderName } from '../../shared/contract/ranking.ts';
import type { Match, Side } from '../../shared/match.ts';
import { type Merits, meritOf, sumOf } from '../../shared/merit.ts';
import type { Lane } from '../../shared/scores.ts';
import { memoize } from '../base/memoize.ts';
import { type Gist, gistReader } from '../football/gist.ts';
import { type Present, ageing } from './staleness.ts';

/** What the selection must know of a post, whether it is stored or comes from a file. */
export interface Candidate extends Merits {
  id: string;
  timeMs: number;
  author: string | undefined;
  side: Side | undefined;
  /** The chance that it is about the match. */
  relevanceScore: number;
  /** Shared by near-duplicates. */
  duplicateGroup: number;
  /** The lane that gave its scores. */
  lane: Lane;
}

/** What makes one post better than another. The higher merit leads, and ties go by id. */
export interface Order {
  /** With the adjustments that need neither its text nor the posts above it. */
  meritOf(item: Candidate): number;
  /** Given while the match is being played, when posts go stale. */
  present?: Present;
  /** Given where the top is to be varied. */
  gistOf?: (text: string) => Gist;
}

export const MOST_LIKED: Order = { meritOf: ({ engagement }) => engagement };

/** Best, before any adjustment. */
export const PLAIN_MERIT: Order = { meritOf };

const REMEMBERED = { matches: 16, gists: 2000 };

/** A queue is read many times a second, and its top is mostly the posts that it was. */
const gistReaderOf = memoize(
  (match: Match) => memoize(gistReader(match), REMEMBERED.gists),
  REMEMBERED.matches,
  JSON.stringify,
);

export function orderNamed(name: OrderName, match: Match, present?: Present): Order {
  if (name === 'likes') return MOST_LIKED;
  const gistOf = gistReaderOf(match);
  if (!present) return { ...PLAIN_MERIT, gistOf };
  return { meritOf: (item) => meritOf(item) + sumOf(ageing(item.timeMs, present)), gistOf, present };
}

export const compareIds = (a: string, b: string) => (a < b ? -1 : Number(a > b));

export const byMerit = (order: Order) => (a: Candidate, b: Candidate) =>
  order.meritOf(b) - order.meritOf(a) || compareIds(a.id, b.id);
