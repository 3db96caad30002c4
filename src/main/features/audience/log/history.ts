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
  /** Periods since the viewer's first visit. E^∞ is `hits / periods`. */
  periods: number;
  topics: TopicHistory[];
}

/** How many of some ascending numbers are less than `value`. */
function countBelow(ascending: readonly number[], value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * How many periods before `period` each visit was. From the first of the `logged` periods on, only those and the
 * viewer's own count: otherwise the idle years after an old log would dilute every history to nothing.
 */
function agesOf(visits: readonly Visit[], period: number, logged?: readonly number[]): number[] {
  if (!logged) return visits.map((visit) => period - visit.period);
  const start = Math.min(period, logged[0] ?? -Infinity);
  const loggedBefore = countBelow(logged, period);
  let unlogged = 0;
  const ages = visits.toReversed().map((visit) => {
    const rank = countBelow(logged, visit.period);
    if (visit.period >= start && logged[rank] !== visit.period) unlogged++;
    return Math.max(0, start - visit.period) + loggedBefore - rank + unlogged;
  });
  return ages.toReversed();
}

/** From the visits strictly before `period`. `logged` are the periods that the model was trained on. */
export function historyBefore(all: readonly Visit[], period: number, logged?: readonly number[]): History {
  const visits = all.filter((visit) => visit.period < period);
  const ages = agesOf(visits, period, logged);
  const topics = new Map<number, TopicHistory>();
  const of = (topic: number) => {
    let known = topics.get(topic);
    if (!known) topics.set(topic, (known = { topic, hits: 0, misses: 0, recent: 0 }));
    return known;
  };
  for (const [index, visit] of visits.entries()) {
    const ago = ages[index]!;
    for (const topic of visit.shown) if (!visit.engaged.includes(topic)) of(topic).misses++;
    for (const topic of visit.engaged) {
      of(topic).hits++;
      if (ago <= RECENT_PERIODS) of(topic).recent |= 1 << (ago - 1);
    }
  }
  return { periods: ages[0] ?? 0, topics: [...topics.values()] };
}
