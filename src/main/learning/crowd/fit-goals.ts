import { MINUTE_MS } from '../../../shared/durations.ts';
import type { MatchEvent } from '../../../shared/match.ts';
import { MatchWatcher } from '../../football/match-watcher.ts';
import { SURGE_MS } from '../../football/moments/goal-detector.ts';
import { dot, type Features } from '../../football/weights.ts';
import { goalHits, windowOf } from './goal-hits.ts';
import { type Example, fitLogistic, type Prior } from './logistic.ts';
import { type RecordedMatch, recordedMatches } from './recorded-matches.ts';

/** A word must be common to this share of the threads, so that no player or club is learnt. */
const WORD_SHARE = 0.9;
const PENALTY = { word: 1, other: 0.1 };
/** The rate allowed on the training threads. Unseen threads get more. */
const FALSE_ALARMS_A_MATCH = 0.4;
const ROUNDS = 2;

/** The surge model's input at one time, in minutes after kick-off. */
interface Glance {
  minutes: number;
  features: Features;
}

export interface Thread extends RecordedMatch {
  goals: MatchEvent[];
  glances: Glance[];
}

export async function readThreads(data: string): Promise<Thread[]> {
  return Array.fromAsync(recordedMatches(data, 'threads'), (recorded) => {
    const glances: Glance[] = [];
    const watcher = new MatchWatcher(recorded.bare, {
      surge(features, timeMs) {
        glances.push({ features, minutes: (timeMs - Date.parse(recorded.bare.kickoff!)) / MINUTE_MS });
        return -Infinity;
      },
    });
    for (const post of recorded.posts) watcher.observe(post);
    return { ...recorded, glances, goals: recorded.match.events.filter(({ kind }) => kind === 'goal') };
  });
}

/**
 * A goal's time is known only to several minutes. Each round takes the minute that the last round's weights find most
 * like a goal as its time, and the first goes by volume alone.
 */
export function fitGoals(threads: Thread[]): Features {
  const priors = priorsOf(threads);
  let weights = new Map([
    ['rise', 1],
    ['leap', 1],
    ['cue:goal', 2],
    ['cue:finish', 2],
  ]);
  for (let round = 0; round < ROUNDS; round++) {
    const last = weights;
    weights = fitLogistic(
      threads.flatMap((thread) => examplesOf(thread, last)),
      priors,
    );
  }
  return weights.set('bias', Number((weights.get('bias')! - thresholdFor(threads, weights)).toFixed(2)));
}

function priorsOf(threads: Thread[]): Map<string, Prior> {
  const used = threads.flatMap(({ glances }) => [...new Set(glances.flatMap(({ features }) => [...features.keys()]))]);
  const priors = new Map<string, Prior>();
  for (const [name, uses] of Map.groupBy(used.sort(), (each) => each)) {
    if (!name.startsWith('word:')) priors.set(name, { mean: 0, penalty: name === 'bias' ? 0 : PENALTY.other });
    else if (uses.length >= WORD_SHARE * threads.length) priors.set(name, { mean: 0, penalty: PENALTY.word });
  }
  return priors;
}

const scoreGlances = (glances: Glance[], weights: Features) =>
  glances.map(({ minutes, features }) => ({ minutes, logOdds: dot(weights, features) }));

function examplesOf({ goals, glances }: Thread, weights: Features): Example[] {
  const scored = scoreGlances(glances, weights);
  const peaks: number[] = [];
  for (const [from, to] of goals.map(windowOf)) {
    const isFree = (minutes: number) => peaks.every((peak) => Math.abs(minutes - peak) > 1);
    const candidates = scored.filter(({ minutes }) => minutes >= from && minutes <= to && isFree(minutes));
    const [best] = candidates.sort((a, b) => b.logOdds - a.logOdds);
    if (best) peaks.push(best.minutes);
  }
  // Each minute counts once, however many posts it has.
  return [...Map.groupBy(glances, ({ minutes }) => Math.floor(minutes))].flatMap(([minute, all]) => {
    const isYes = peaks.some((peak) => minute >= Math.floor(peak) && minute <= peak + 1);
    if (!isYes && peaks.some((peak) => minute >= peak - 1 && minute <= peak + 3)) return [];
    const sample = [all[Math.floor(all.length / 2)]!, all.at(-1)!];
    return sample.map(({ features }) => ({ questions: [features], isYes, weight: 1 / sample.length }));
  });
}

/** The lowest log-odds at which false alarms are still rare enough. */
function thresholdFor(threads: Thread[], weights: Features): number {
  const scored = threads.map(({ goals, glances }) => ({ goals, glances: scoreGlances(glances, weights) }));
  const falseAlarmsAt = (threshold: number) =>
    scored.reduce((sum, { goals, glances }) => {
      const alarms: { minutes: number }[] = [];
      for (const glance of glances) {
        const isQuiet = glance.minutes >= (alarms.at(-1)?.minutes ?? -Infinity) + SURGE_MS / MINUTE_MS;
        if (isQuiet && glance.logOdds >= threshold) alarms.push(glance);
      }
      return sum + alarms.length - goalHits(goals, alarms).length;
    }, 0);
  let threshold = 3;
  while (threshold > -3 && falseAlarmsAt(threshold - 0.1) <= FALSE_ALARMS_A_MATCH * threads.length) threshold -= 0.1;
  return threshold;
}
