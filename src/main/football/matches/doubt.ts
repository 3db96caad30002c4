import { HOUR_MS } from '../../../shared/durations.ts';
import { type Match, matchTitle } from '../../../shared/match.ts';
import { type Post, timeOf } from '../../../shared/post.ts';
import { mapPaced } from '../../base/pacing.ts';
import { matchVocabulary } from '../relevance/match-vocabulary.ts';
import { Reading } from '../relevance/reading.ts';

/** Fewer tell too little, and do little harm. */
const LEAST_POSTS = 20;
const POSTS_READ = 2000;
/** Further from kick-off than any time zone could put a post. */
const OTHER_DAY_MS = 18 * HOUR_MS;

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** Why some posts seem not to be this match's, if they do: "is mostly about…" or "is mostly from…". */
export async function doubtAbout(posts: readonly Post[], match: Match): Promise<string | undefined> {
  const step = Math.ceil(posts.length / POSTS_READ);
  const sample = posts.filter((_, index) => index % step === 0);
  return (
    (await otherTeams(sample, match)) ??
    otherDay(
      sample.flatMap((post) => timeOf(post) ?? []),
      match,
    )
  );
}

async function otherTeams(posts: Post[], match: Match) {
  const vocabulary = matchVocabulary(match);
  const readings = await mapPaced(posts, ({ text }) => new Reading(vocabulary.read(text)));
  const isOurs = ({ ownNames, fixture, added, player }: Reading) => ownNames > 0 || fixture || added || player;
  const others = readings.flatMap((reading) => (reading.other && !isOurs(reading) ? reading.other.label : []));
  if (others.length < Math.max(LEAST_POSTS, posts.length / 5, 2 * readings.filter(isOurs).length)) return undefined;
  const [commonest] = [...Map.groupBy(others, (label) => label).values()].sort((a, b) => b.length - a.length);
  return `is mostly about other teams (${commonest![0]} above all), not ${matchTitle(match)}`;
}

export function otherDay(times: number[], { kickoff }: Match) {
  if (!kickoff) return undefined;
  const kickoffMs = Date.parse(kickoff);
  const far = times.filter((timeMs) => Math.abs(timeMs - kickoffMs) > OTHER_DAY_MS).sort((a, b) => a - b);
  if (far.length < LEAST_POSTS || far.length <= times.length / 2) return undefined;
  return `is mostly from around ${DAY.format(far[far.length >> 1])}, and the match is on ${DAY.format(kickoffMs)}`;
}
