import { MINUTE_MS } from '../../../shared/durations.ts';
import { timeOf } from '../../../shared/post.ts';
import { MatchWatcher } from '../../football/match-watcher.ts';
import { isSamePlayer } from '../../football/matches/players.ts';
import { goalHits } from '../crowd/goal-hits.ts';
import { recordedMatches } from '../crowd/recorded-matches.ts';
import type { EvaluationContext, Figure } from './figure.ts';
import { evaluateGoalsInThreads } from './goals-in-threads.ts';
import { mean, quantile } from './statistics.ts';

const SLOT_MS = 10_000;
const LEAST_POSTS = 2000;

function countBy(values: number[], slotOf: (value: number) => number) {
  const slots = Map.groupBy(values, slotOf);
  const count = (slot: number) => slots.get(slot)?.length ?? 0;
  const meanBefore = (slot: number, length: number) =>
    mean(Array.from({ length }, (_, back) => count(slot - back - 1)));
  return { count, meanBefore };
}

/**
 * Seconds from the start of a burst to a detection. A burst is an unbroken run of 10-second slots, each with twice
 * the mean volume of the ten minutes before it. No answer where none is within three minutes before the detection.
 */
export function burstDelay(timesMs: number[], detectedMs: number): number | undefined {
  const { count, meanBefore } = countBy(timesMs, (ms) => Math.floor(ms / SLOT_MS));
  const isBusy = (slot: number) => count(slot) > 0 && count(slot) >= 2 * meanBefore(slot, 60);
  const last = Math.floor(detectedMs / SLOT_MS);
  let slot = last;
  while (!isBusy(slot)) if (--slot < last - 18) return undefined;
  while (isBusy(slot - 1)) slot--;
  return (detectedMs - slot * SLOT_MS) / 1000;
}

/** The baseline: half-minutes in which "goal" is said five times, and three times as often as in the last ten minutes. */
function wordBursts(minutesSaid: number[]): { minutes: number }[] {
  const { count, meanBefore } = countBy(minutesSaid, (minutes) => Math.trunc(minutes * 2) + 0);
  const alarms: { minutes: number }[] = [];
  for (let slot = 0; slot < 240; slot++) {
    const isQuiet = slot / 2 - (alarms.at(-1)?.minutes ?? -Infinity) > 2;
    if (isQuiet && count(slot) >= 5 && count(slot) > 3 * meanBefore(slot, 20)) alarms.push({ minutes: slot / 2 + 0.5 });
  }
  return alarms;
}

type Context = Pick<EvaluationContext, 'data' | 'onProgress'>;

export async function evaluateGoals(context: Context): Promise<Figure[]> {
  const inStreams = await evaluateGoalsInStreams(context);
  context.onProgress('Goals: threads');
  return [...inStreams, ...(await evaluateGoalsInThreads(context.data))];
}

/** Goals found from the posts alone. One that the crowd later overturns still counts as an alarm. */
async function evaluateGoalsInStreams({ data, onProgress }: Context): Promise<Figure[]> {
  const sum = { goals: 0, found: 0, alarms: 0, teams: 0, players: 0, baselineFound: 0, baselineAlarms: 0 };
  const delays: number[] = [];
  for await (const { match, bare, posts: all } of recordedMatches(data, 'matches', (kickoff) => kickoff < '2019')) {
    if (all.length < LEAST_POSTS) continue;
    onProgress(`Goals: ${match.home.name} v ${match.away.name}`);
    const posts = all.filter((post) => post.createdAt);
    const minutesAt = (time: string) => (Date.parse(time) - Date.parse(match.kickoff!)) / MINUTE_MS;
    const watcher = new MatchWatcher(bare);
    for (const post of posts) watcher.observe(post);

    const goals = match.events.filter(({ kind }) => kind === 'goal');
    const alarms = watcher.moments
      .filter(({ kind }) => kind === 'goal')
      .map((moment) => ({ ...moment, minutes: minutesAt(moment.detectedAt) }));
    const hits = goalHits(goals, alarms);
    const baseline = wordBursts(
      posts.filter(({ text }) => /\bgo+a+l/i.test(text)).map((post) => minutesAt(post.createdAt!)),
    );
    const timesMs = posts.map((post) => timeOf(post)!);
    delays.push(...hits.flatMap(([, { detectedAt }]) => burstDelay(timesMs, Date.parse(detectedAt)) ?? []));
    sum.goals += goals.length;
    sum.found += hits.length;
    sum.alarms += alarms.length;
    sum.teams += hits.filter(([goal, { side }]) => side === goal.side).length;
    sum.players += hits.filter(
      ([goal, { player }]) => player && goal.player && isSamePlayer(player, goal.player),
    ).length;
    sum.baselineFound += goalHits(goals, baseline).length;
    sum.baselineAlarms += baseline.length;
  }
  if (sum.goals === 0) return [];
  return [
    { name: `Found from posts alone, of ${sum.goals}`, value: sum.found, floor: Math.ceil((sum.goals * 29) / 30) },
    { name: 'False alarms', value: sum.alarms - sum.found, floor: 1, lowerIsBetter: true },
    ...(delays.length > 0
      ? [
          {
            name: "Median delay from the burst's start, seconds",
            value: quantile(Float64Array.from(delays).sort(), 0.5),
            floor: 30,
            lowerIsBetter: true,
          },
        ]
      : []),
    { name: 'Found with no burst in the three minutes before', value: sum.found - delays.length },
    { name: 'Found with the right team', value: sum.teams },
    { name: 'Found with the right scorer', value: sum.players },
    { name: 'Baseline, burst of the word "goal": found', value: sum.baselineFound },
    { name: 'Baseline, burst of the word "goal": false alarms', value: sum.baselineAlarms - sum.baselineFound },
  ].map((figure) => ({ area: 'Goals', ...figure }));
}
