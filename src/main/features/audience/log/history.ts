import type { Visit } from './log.ts';

/** T: how many of the latest periods a model sees one by one. */
export const RECENT_PERIODS = 4;

export interface TopicHistory {
  topic: number;
  /** The periods in which the viewer engaged with it. */
  hits: number;
  /** The periods in which they were shown it and did not. */
  misses: number;
  /** Its row of E^T: bit t is set if they engaged with it t + 1 periods ago. */
  recent: number;
}

/** All that a model may know of a viewer. */
export interface History {
  /** Since their first. E^∞ is hits over this. */
  periods: number;
  topics: TopicHistory[];
}

/** From the visits strictly before `period`. */
export function historyBefore(visits: readonly Visit[], period: number): History {
  const topics = new Map<number, TopicHistory>();
  const of = (topic: number) => {
    let known = topics.get(topic);
    if (!known) topics.set(topic, (known = { topic, hits: 0, misses: 0, recent: 0 }));
    return known;
  };
  for (const visit of visits) {
    const ago = period - visit.period;
    if (ago <= 0) break;
    for (const topic of visit.shown) if (!visit.engaged.includes(topic)) of(topic).misses++;
    for (const topic of visit.engaged) {
      of(topic).hits++;
      if (ago <= RECENT_PERIODS) of(topic).recent |= 1 << (ago - 1);
    }
  }
  return { periods: Math.max(0, period - (visits[0]?.period ?? period)), topics: [...topics.values()] };
}
