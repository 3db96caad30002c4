import type { OutputOf } from '../../../shared/contract/index.ts';
import type { QueueRequest } from '../../../shared/contract/queues.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Entry } from '../../live/queues/match-index.ts';
import type { Services } from '../../live/services.ts';
import type { Audiences } from './audiences.ts';
import { Recommender } from './recommender.ts';

type Request = Pick<QueueRequest, 'matchId' | 'momentId' | 'fromMs' | 'toMs'> & { size: number };

/** The best undecided post of each of some topics: those of the audience's slate or, with no log, those that rank best. */
export async function suggestRundown(
  { queues }: Services,
  audiences: Audiences,
  { size, ...scope }: Request,
): Promise<OutputOf<'rundown/suggest'>> {
  const { matchId } = scope;
  const live = await audiences.matchTopics.current(matchId);
  const entries = await queues.select({ ...scope, view: 'reactions' });
  const { decisionOf } = queues.standing(matchId);
  const best = new Map<string, { entry: Entry; topic: number }>();
  const [authors, copies] = [new Set<string | undefined>(), new Set<number>()];
  const labelOf = await audiences.labeller(matchId, live);
  for (const [entry, label] of await mapPaced(entries, (each) => [each, labelOf(each)] as const)) {
    const topic = live.topicOf(entry.key) ?? 0;
    if (decisionOf(entry) === 'approved') copies.add(entry.duplicateGroup);
    if (best.has(label) || copies.has(entry.duplicateGroup) || (entry.author && authors.has(entry.author))) continue;
    best.set(label, { entry, topic });
    authors.add(entry.author);
    copies.add(entry.duplicateGroup);
  }

  const state = audiences.stateOf(matchId);
  const totalOf = (label: string) => state.totals.find(({ topic }) => topic === label);
  const wanted = [...best.keys()].filter((label) => totalOf(label)?.value !== 0);
  const inLog = audiences.loggedTopics(matchId);
  const logged = wanted.filter((label) => inLog.includes(label));
  const hasLog = logged.some((label) => totalOf(label)!.engaged > 0);
  const isModelled = state.trained?.saved.report.topics.some((topic) => best.has(topic));
  // Topics that the audience has never seen fill any places left, in the order of their best posts.
  const chosen = hasLog ? new Recommender(state, logged).forAudience(size, Date.now()) : [];
  const others = wanted.filter((label) => !hasLog || !logged.includes(label));
  const slate = [...chosen, ...others.map((topic) => ({ topic, chance: undefined }))].slice(0, size);
  const picks = slate.map(async ({ topic: label, chance }) => {
    const { entry, topic } = best.get(label)!;
    return { card: await queues.card(matchId, entry.id), topic, chance };
  });
  return { basis: hasLog ? (isModelled ? 'model' : 'rates') : 'ranks', picks: await Promise.all(picks) };
}
