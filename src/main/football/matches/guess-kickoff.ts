import { HOUR_MS, MINUTE_MS } from '../../../shared/durations.ts';
import { type Post, timeOf } from '../../../shared/post.ts';
import { mapPaced } from '../../base/pacing.ts';

const MATCH_MS = 2 * HOUR_MS;
/** Matches are scheduled for a round time. */
const STEP_MINUTES = 5;
const LEAST_CALLS = 5;

/** What a crowd says at a known time, from `first` to `last` minutes after kick-off. */
const CALLS = [
  { words: /\b(?:kick(?:ed)?[- ]?off|under ?way|we['’]?re off)\b/i, first: -2, last: 3 },
  { words: /\b(?:half[- ]?time|h\/?t)\b/i, first: 46, last: 51 },
  { words: /\b(?:full[- ]?time|f\/?t|final (?:whistle|score))\b/i, first: 110, last: 116 },
  // A post that gives the match minute, as in "23' Corner", is counted that much earlier.
  {
    words: /(?<![\w:.-])([1-8]?\d)(?:['’′](?!\w)|(?:st|nd|rd|th) min| ?min(?:ute)?s? (?:in|gone|played)\b)/i,
    first: -1,
    last: 3,
  },
];

/** The break and the first half's added time come before any minute of the second half. */
const sinceKickoff = (matchMinute: number) => matchMinute + (matchMinute > 45 ? 17 : 0);

/** The time that best fits the crowd's calls of the whistles and minutes, or else the start of the busiest two hours. */
export async function guessKickoff(posts: Iterable<Post>): Promise<string | undefined> {
  const times: number[] = [];
  /** For each kick-off, in minutes since 1970, how many calls of each kind fit it. */
  const votes = new Map<number, number[]>();
  await mapPaced(posts, (post) => {
    const timeMs = timeOf(post);
    if (timeMs === undefined) return;
    times.push(timeMs);
    if (post.isRepost || post.text.startsWith('RT @')) return;
    for (const [kind, { words, first, last }] of CALLS.entries()) {
      const call = words.exec(post.text);
      if (!call) continue;
      const minute = Math.floor(timeMs / MINUTE_MS) - sinceKickoff(Number(call[1] ?? 0));
      for (
        let at = Math.ceil((minute - last) / STEP_MINUTES) * STEP_MINUTES;
        at <= minute - first;
        at += STEP_MINUTES
      ) {
        if (!votes.has(at))
          votes.set(
            at,
            CALLS.map(() => 0),
          );
        votes.get(at)![kind]!++;
      }
    }
  });
  const kickoffMs = bestFitMs(votes) ?? busiestStartMs(times);
  return kickoffMs === undefined ? undefined : new Date(kickoffMs).toISOString();
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function bestFitMs(votes: Map<number, number[]>): number | undefined {
  const [best] = [...votes]
    .filter(([, counts]) => sum(counts) >= LEAST_CALLS)
    // Square roots, so that several kinds of call that agree beat a flood of one.
    .map(([minute, counts]) => ({ minute, fit: sum(counts.map(Math.sqrt)) }))
    .sort((a, b) => b.fit - a.fit || a.minute - b.minute);
  return best && best.minute * MINUTE_MS;
}

function busiestStartMs(timesMs: number[]): number | undefined {
  const times = Float64Array.from(timesMs).sort();
  let best = { first: 0, posts: 0 };
  for (let first = 0, end = 0; first < times.length; first++) {
    while (end < times.length && times[end]! <= times[first]! + MATCH_MS) end++;
    if (end - first > best.posts) best = { first, posts: end - first };
  }
  return times[best.first];
}
