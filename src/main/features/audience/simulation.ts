// An invented audience, to show what a log gives before there is one. No figure is measured on it.
import { SLATE_SIZE } from '../../../shared/contract/audience.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { sigmoid } from '../../ml/nn/layers.ts';
import type { LogEvent } from './log/log.ts';

export const SIMULATED_RULES = { periodMs: 5 * MINUTE_MS, target: 'all' } as const;
const START_MS = Date.UTC(2025, 0, 4, 15);
const PERIODS = 18;

/** A viewer has a taste for each theme, and topics of one theme compete. */
const THEMES = [
  ['Goals', 'Skills', 'Saves'],
  ['Referee', 'Penalty claims', 'VAR'],
  ['Tactics', 'Statistics', 'Substitutions'],
  ['Jokes', 'Atmosphere', 'Rival fans'],
];
const TOPICS = THEMES.flatMap((names, theme) => names.map((name) => ({ name, theme })));
/** Pairs of topics in which the first gets more engagement when it is shown with the second. */
const LIFTS = new Set(['Jokes beside VAR', 'Statistics beside Goals']);

export const SIMULATED_VIEWERS = Array.from({ length: 1500 }, (_, number) => `simulated-${number + 1}`);

/** The same on every call. A viewer who is not simulated has none. */
export function simulatedEvents(viewer: string): LogEvent[] {
  const number = SIMULATED_VIEWERS.indexOf(viewer);
  if (number < 0) return [];
  const random = seededRandom(number + 1);
  const tastes = THEMES.map((_, theme) => 4 * random() - 2.4 - 0.25 * theme);
  const events: LogEvent[] = [];
  let engagedLast = new Set<string>();
  for (let period = 0; period < PERIODS; period++) {
    const atMs = START_MS + period * SIMULATED_RULES.periodMs;
    const slate = shuffled(TOPICS, random).slice(0, SLATE_SIZE);
    const engaged = slate.filter(({ name, theme }) => {
      const rivals = slate.filter((other) => other.theme === theme).length - 1;
      const isLifted = slate.some((other) => LIFTS.has(`${name} beside ${other.name}`));
      return random() < sigmoid(tastes[theme]! - 0.8 * rivals + Number(isLifted) + Number(engagedLast.has(name)));
    });
    engagedLast = new Set(engaged.map(({ name }) => name));
    for (const { name } of slate) events.push({ viewer, topic: name, atMs, kind: 'shown' });
    for (const topic of engagedLast) events.push({ viewer, topic, atMs, kind: 'like' });
  }
  return events;
}

export const simulatedLog = () => SIMULATED_VIEWERS.flatMap(simulatedEvents);
