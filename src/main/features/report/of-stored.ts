import type { Call } from '../../../shared/contract/index.ts';
import { QueueRequest } from '../../../shared/contract/queues.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { hoursOf } from '../../storage/match-store.ts';
import { type MatchReport, POSTS_SHOWN, type TopPost, isStanding, moodsBySide } from './match-report.ts';

/** The report of a stored match, under the desk's own thresholds and decisions. */
export async function reportOfStored(services: Services, call: Call, matchId: number): Promise<MatchReport> {
  const { matches, queues, open } = services;
  const { match, kind } = matches.get(matchId);

  async function topOf(limit: number, momentId?: string): Promise<TopPost[]> {
    const { cards } = await queues.readFinal(QueueRequest.parse({ matchId, momentId, limit, view: 'reactions' }));
    return cards.map(({ post, predictedLikes, scores }) => ({ post, predictedLikes, sentiment: scores.sentiment }));
  }

  const moments = [];
  for (const moment of services.moments.list(matchId).filter(isStanding)) {
    moments.push({ ...moment, top: await topOf(POSTS_SHOWN.moment, moment.id) });
  }
  return {
    match,
    isSample: kind === 'sample',
    moments,
    top: await topOf(POSTS_SHOWN.match),
    minutes: (await call('timeline', { matchId })).minutes,
    funnel: await call('funnel', { matchId }),
    moods: moodsBySide(await (await open.get(matchId)).select(() => true)),
    aired: await airedIn(services, call, matchId),
  };
}

/** The log names no match. A take is this match's if its post is or, where the post has gone, if its time is. */
async function airedIn({ matches, posts }: Services, call: Call, matchId: number) {
  const { fromMs, toMs } = hoursOf(matches.get(matchId).match);
  const { entries } = await call('as-run', { airOnly: true, limit: 5000 });
  const takes = await mapPaced(entries.toReversed(), (entry) => {
    if (entry.action !== 'take') return [];
    const [stored, atMs] = [posts.byId(entry.postId), Date.parse(entry.at)];
    return (stored ? matches.idsWith(stored.key).includes(matchId) : atMs >= fromMs && atMs <= toMs) ? entry : [];
  });
  return takes.flat();
}
