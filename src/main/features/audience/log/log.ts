import type { EventKind, Target } from '../../../../shared/contract/audience.ts';
import { InputError } from '../../../base/errors.ts';
import { pastLimit } from '../../../posts/limits.ts';

export const MOST_TOPICS = 200;
export const MOST_EVENTS = 2_000_000;

export interface LogEvent {
  viewer: string;
  topic: string;
  atMs: number;
  kind: EventKind;
}

/** What one viewer was shown, and engaged with, in one period. Topics are indexes into `Log.topics`. */
export interface Visit {
  /** Periods are counted from 1970, so those of 12 hours start at midnight and noon, UTC. */
  period: number;
  shown: number[];
  engaged: number[];
}

export interface Log {
  topics: string[];
  /** Each viewer's visits, earliest first. */
  viewers: Map<string, Visit[]>;
  /** By viewer, the period of each impression or, in a log with no impressions, of each engagement. */
  activity: Map<string, number[]>;
  hasImpressions: boolean;
  lastPeriod: number;
}

export interface LogRules {
  periodMs: number;
  target: Target;
}

export const periodAt = (atMs: number, periodMs: number) => Math.floor(atMs / periodMs);

/**
 * One viewer's events, by period. An engagement belongs to the period in which it happened, and never marks its topic
 * as shown: either shortcut would leak a label into the inputs.
 */
export function visitsOf(
  events: Iterable<Omit<LogEvent, 'viewer'>>,
  placeOf: (topic: string) => number | undefined,
  { periodMs, target }: LogRules,
): Visit[] {
  const visits = new Map<number, Visit>();
  for (const { topic, atMs, kind } of events) {
    const [place, period] = [placeOf(topic), periodAt(atMs, periodMs)];
    if (place === undefined) continue;
    let visit = visits.get(period);
    if (!visit) visits.set(period, (visit = { period, shown: [], engaged: [] }));
    const list = kind === 'shown' ? visit.shown : target === 'all' || kind === target ? visit.engaged : undefined;
    if (list && !list.includes(place)) list.push(place);
  }
  return [...visits.values()].toSorted((a, b) => a.period - b.period);
}

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

export function topicsIn(events: readonly Pick<LogEvent, 'topic'>[]): string[] {
  const topics = new Set<string>();
  for (const { topic } of events) topics.add(topic);
  if (topics.size > MOST_TOPICS) throw new InputError(pastLimit('the log', MOST_TOPICS, 'topics'));
  return [...topics].toSorted(inOrder);
}

/** Whether most engagements follow an impression of their viewer's. A few feed viewers do not change a likes-only log. */
function logsImpressions(events: readonly LogEvent[]): boolean {
  const firstShownMs = new Map<string, number>();
  for (const { viewer, kind, atMs } of events)
    if (kind === 'shown') firstShownMs.set(viewer, Math.min(atMs, firstShownMs.get(viewer) ?? Infinity));
  const engagements = events.filter(({ kind }) => kind !== 'shown');
  const following = engagements.filter(({ viewer, atMs }) => atMs >= (firstShownMs.get(viewer) ?? Infinity));
  return firstShownMs.size > 0 && 2 * following.length >= engagements.length;
}

/** Events on topics that are not in `topics` are left out. */
export function buildLog(events: readonly LogEvent[], rules: LogRules, topics = topicsIn(events)): Log {
  const places = new Map(topics.map((topic, place) => [topic, place]));
  const hasImpressions = logsImpressions(events);
  const lastMs = events.reduce((latest, { atMs }) => Math.max(latest, atMs), 0);
  const lastPeriod = periodAt(lastMs, rules.periodMs);
  const log: Log = { topics, viewers: new Map(), activity: new Map(), hasImpressions, lastPeriod };
  for (const [viewer, own] of Map.groupBy(events, ({ viewer }) => viewer)) {
    const counted = own.filter(({ kind }) => (kind === 'shown') === hasImpressions);
    const visits = visitsOf(own, (topic) => places.get(topic), rules);
    log.viewers.set(viewer, visits);
    log.activity.set(
      viewer,
      counted.map(({ atMs }) => periodAt(atMs, rules.periodMs)),
    );
  }
  return log;
}
