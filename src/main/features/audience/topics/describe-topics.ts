import type { MatchTopic, MatchTopics } from '../../../../shared/contract/audience.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { UNDATED } from '../../../../shared/post.ts';
import { evenSample } from '../../../base/even-sample.ts';
import { giveWay, mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import type { LiveTopics } from './live-topics.ts';

const MOST_STEPS = 60;
const TIMES_SAMPLED = 1000;
/** The share of posts at each end that the chart's axis ignores, since a few come hours early or late. */
const OUTLIER_SHARE = 0.03;

function stepsOver(timesMs: number[]) {
  const dated = evenSample(timesMs, TIMES_SAMPLED).filter((timeMs) => timeMs !== UNDATED);
  const times = dated.toSorted((a, b) => a - b);
  const outliers = Math.floor(times.length * OUTLIER_SHARE);
  const [first = 0, last = 0] = [times[outliers], times.at(-1 - outliers)];
  const stepMs = Math.max(1, Math.ceil((last - first) / MOST_STEPS / MINUTE_MS)) * MINUTE_MS;
  const fromMs = first - (first % stepMs);
  return { fromMs, stepMs, steps: Math.floor((last - fromMs) / stepMs) + 1 };
}

/** Counts and quotes only the posts that are in the queue. */
export async function describeTopics(
  { open, queues, posts }: Services,
  matchId: number,
  live: LiveTopics,
): Promise<MatchTopics> {
  const snapshot = (await open.get(matchId)).snapshot();
  const { placeOf } = queues.standing(matchId);
  const timesMs: number[] = [];
  await snapshot.scan((entry) => void (placeOf(entry) === 'queue' && timesMs.push(entry.timeMs)));
  const { fromMs, stepMs, steps } = stepsOver(timesMs);
  const found = new Map<number, MatchTopic & { best?: { key: number; fit: number; engagement: number } }>();
  await snapshot.scan((entry) => {
    const { key, timeMs, engagement } = entry;
    const id = placeOf(entry) === 'queue' ? live.topicOf(key) : undefined;
    if (id === undefined) return;
    let topic = found.get(id);
    if (!topic) found.set(id, (topic = { id, words: [], posts: 0, volume: Array.from({ length: steps }, () => 0) }));
    topic.posts++;
    const step = Math.floor((timeMs - fromMs) / stepMs);
    if (step >= 0 && step < steps) topic.volume[step]!++;
    const words = live.settled.get(key)?.words;
    const fit = words ? live.model!.typicality(words, id) : -1;
    if (!topic.best || (fit - topic.best.fit || engagement - topic.best.engagement) > 0)
      topic.best = { key, fit, engagement };
  });
  const topics: MatchTopic[] = [];
  for (const { best, ...topic } of [...found.values()].toSorted((a, b) => b.posts - a.posts || a.id - b.id)) {
    topics.push({ ...topic, words: live.model!.topWords(topic.id), typical: posts.byKey(best!.key)?.post.text });
    await giveWay();
  }
  const sizes = live.model?.counts.posts ?? [];
  const others = [...sizes.keys()].filter((id) => sizes[id]! > 0 && !found.has(id));
  const unqueued = await mapPaced(others, (id) => ({ id, words: live.model!.topWords(id) }));
  return { topics, unqueued, fromMs, stepMs };
}
