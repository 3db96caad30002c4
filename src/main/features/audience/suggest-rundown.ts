import { fitObstacle } from '../../../shared/air-fit.ts';
import { airSeconds } from '../../../shared/air-time.ts';
import type { Call, OutputOf } from '../../../shared/contract/index.ts';
import type { QueueRequest } from '../../../shared/contract/queues.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import type { Entry } from '../../storage/entries.ts';
import { airPost } from '../desk/air-post.ts';
import type { Audiences } from './audiences.ts';
import { fillAirTime } from './fill-air-time.ts';
import { Recommender } from './recommender.ts';

/** How far down Best a segment may reach, for each side and for neither. */
const DEPTH_A_SIDE = 30;
/** How many of the audience's topics a segment favours. */
const FAVOURED_TOPICS = 5;

type Request = Pick<QueueRequest, 'matchId' | 'momentId' | 'fromMs' | 'toMs'> & { size: number; seconds?: number };
type Labelled = { entry: Entry; label: string };

/** The first `most` posts of each kind, each by a different author, and none a near-duplicate of another or of `taken`. */
function firstOfEach(posts: Labelled[], kindOf: (post: Labelled) => unknown, most: number, taken: Entry[]) {
  const counts = new Map<unknown, number>();
  const authors = new Set<string | undefined>();
  const copies = new Set(taken.map(({ duplicateGroup }) => duplicateGroup));
  const kept: Labelled[] = [];
  for (const post of posts) {
    const { author, duplicateGroup } = post.entry;
    const count = counts.get(kindOf(post)) ?? 0;
    if (count >= most || copies.has(duplicateGroup) || (author && authors.has(author))) continue;
    counts.set(kindOf(post), count + 1);
    kept.push(post);
    authors.add(author);
    copies.add(duplicateGroup);
  }
  return kept;
}

/** Which of these topics to show: those of the audience's slate or, with no log, the first. */
function slateOf(audiences: Audiences, matchId: number, labels: string[], size: number) {
  const state = audiences.stateOf(matchId);
  const totalOf = (label: string) => state.totals.find(({ topic }) => topic === label);
  const wanted = labels.filter((label) => totalOf(label)?.value !== 0);
  const inLog = audiences.loggedTopics(matchId);
  const logged = wanted.filter((label) => inLog.includes(label));
  const hasLog = logged.some((label) => totalOf(label)!.engaged > 0);
  const isModelled = state.trained?.saved.report.topics.some((topic) => labels.includes(topic));
  // Topics that the audience has never seen fill any places left, in the order of their best posts.
  const chosen = hasLog ? new Recommender(state, logged).forAudience(size, Date.now()) : [];
  const others = wanted.filter((label) => !hasLog || !logged.includes(label));
  const slate = [...chosen, ...others.map((topic) => ({ topic, chance: undefined }))].slice(0, size);
  return { basis: hasLog ? (isModelled ? 'model' : 'rates') : 'ranks', slate, wanted } as const;
}

/** Undecided posts of Best, neither aired nor referred: the best of each of `size` topics or, given `seconds`, as many as fill them. */
export async function suggestRundown(
  { queues, posts, matches, moments }: Services,
  call: Call,
  audiences: Audiences,
  { size, seconds, ...scope }: Request,
): Promise<OutputOf<'rundown/suggest'>> {
  const { matchId } = scope;
  const live = await audiences.matchTopics.current(matchId);
  const entries = await queues.select({ ...scope, view: 'reactions' });
  const aired = new Set((await call('desk/aired', {})).posts.map(({ postId }) => postId));
  const { decisionOf } = queues.standing(matchId);
  const { isReferred } = queues.rulingsIn(matchId);
  const taken = entries.filter(
    (entry) => decisionOf(entry) === 'approved' || aired.has(entry.id) || isReferred(entry.id),
  );
  const labelOf = await audiences.labeller(matchId, live);
  const labelled = await mapPaced(entries, (entry) => ({ entry, label: labelOf(entry) }));

  const best = firstOfEach(labelled, ({ label }) => label, 1, taken);
  const labels = best.map(({ label }) => label);
  const { basis, slate, wanted } = slateOf(audiences, matchId, labels, seconds ? FAVOURED_TOPICS : size);
  const chanceOf = (label: string) => slate.find(({ topic }) => topic === label)?.chance;

  async function fill(length: number) {
    const onWanted = labelled.filter(({ label }) => wanted.includes(label));
    const pool = firstOfEach(onWanted, ({ entry }) => entry.side, DEPTH_A_SIDE, taken);
    const [{ match }, timeline] = [matches.get(matchId), moments.list(matchId)];
    const isOutOfDate = await queues.outOfDateIn({ ...scope, view: 'reactions' });
    const candidates = await mapPaced(pool, ({ entry, label }) => {
      const post = posts.byKey(entry.key)?.post;
      if (!post || isOutOfDate(entry, post.text)) return [];
      if (fitObstacle({ template: 'card', post: airPost(post, match, timeline) })) return [];
      return { entry, label, side: entry.side, seconds: airSeconds(post), isFavoured: chanceOf(label) !== undefined };
    });
    // A segment tells the match in order.
    return fillAirTime(candidates.flat(), length).toSorted((a, b) => a.entry.timeMs - b.entry.timeMs);
  }

  const chosen = seconds ? await fill(seconds) : slate.map(({ topic }) => best.find(({ label }) => label === topic)!);
  const picks = chosen.map(async ({ entry, label }) => {
    const card = await queues.card(matchId, entry.id);
    return { card, topic: live.topicOf(entry.key) ?? 0, chance: chanceOf(label), seconds: airSeconds(card.post) };
  });
  return { basis, picks: await Promise.all(picks) };
}
