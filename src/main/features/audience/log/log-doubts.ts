import { basename } from 'node:path';
import { matchTitle } from '../../../../shared/match.ts';
import { mapPaced } from '../../../base/pacing.ts';
import { otherDay } from '../../../football/matches/doubt.ts';
import type { Stores } from '../../../storage/stores.ts';
import type { WrittenEvent } from './log-row.ts';
import { readLog } from './read-log.ts';

const EVENTS_CHECKED = 20_000;

/** A sentence, if a log's first events are mostly about another match's posts, or from another day. */
export async function doubtsAboutLog({ posts, matches }: Stores, matchId: number, path: string): Promise<string[]> {
  const { match } = matches.get(matchId);
  const events: WrittenEvent[] = [];
  for await (const batch of readLog(path)) if (events.push(...batch) >= EVENTS_CHECKED) break;
  // An app's own post ids are stored nowhere, and say nothing of the match.
  const isElsewhere = await mapPaced(events, ({ post }) => {
    const key = post && posts.byId(post)?.key;
    return key ? !matches.idsWith(key).includes(matchId) : false;
  });
  const times = events.map(({ atMs }) => atMs);
  const doubt =
    isElsewhere.filter(Boolean).length > events.length / 2
      ? `is mostly about posts that are not in ${matchTitle(match)}`
      : otherDay(times, match);
  return doubt ? [`${basename(path)} ${doubt}.`] : [];
}
