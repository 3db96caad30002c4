import { MINUTE_MS } from '../../../shared/durations.ts';
import type { MomentKind } from '../../../shared/match.ts';
import { MatchWatcher } from '../../football/match-watcher.ts';
import { dot } from '../../football/weights.ts';
import { fitGoals, readThreads } from '../crowd/fit-goals.ts';
import { foldsOf } from '../crowd/folds.ts';
import { goalHits } from '../crowd/goal-hits.ts';
import { evaluationSeed, type Figure } from './figure.ts';

const FOLDS = 10;

/** Each thread is followed as dedicated, with weights that were fitted without it. */
export async function evaluateGoalsInThreads(data: string): Promise<Figure[]> {
  const threads = await readThreads(data);
  if (threads.length < 2) return [];
  const followed = foldsOf(threads, FOLDS, evaluationSeed()).flatMap(({ kept, leftOut }) => {
    const weights = fitGoals(kept);
    return leftOut.map(({ match, bare, posts }) => {
      const watcher = new MatchWatcher(bare, { surge: (features) => dot(weights, features) });
      for (const post of posts) watcher.observe(post);
      const minutesAt = (time: string) => (Date.parse(time) - Date.parse(match.kickoff!)) / MINUTE_MS;
      const alarms = watcher.moments.map((moment) => ({ ...moment, minutes: minutesAt(moment.detectedAt) }));
      return { events: match.events, alarms };
    });
  });
  const hitsOf = (wanted: MomentKind) => {
    const isWanted = ({ kind }: { kind: MomentKind }) => kind === wanted;
    const ofKind = followed.map(({ events, alarms }) => ({
      events: events.filter(isWanted),
      alarms: alarms.filter(isWanted),
    }));
    const found = ofKind.flatMap(({ events, alarms }) => goalHits(events, alarms)).length;
    return {
      found,
      all: ofKind.flatMap(({ events }) => events).length,
      wrong: ofKind.flatMap(({ alarms }) => alarms).length - found,
    };
  };
  const counts = (kind: MomentKind, label: string) => {
    const { found, all, wrong } = hitsOf(kind);
    return [
      { name: `${label} found, of ${all}`, value: found },
      { name: `${label}: false alarms`, value: wrong },
    ];
  };
  const goals = hitsOf('goal');
  return [
    {
      name: `Share found, of ${goals.all} in threads left out of training`,
      value: goals.found / goals.all,
      floor: 0.55,
    },
    { name: 'False alarms a match', value: goals.wrong / threads.length, floor: 1, lowerIsBetter: true },
    ...counts('penalty', 'Penalties'),
    ...counts('red-card', 'Red cards'),
  ].map((figure) => ({ area: 'Goals in threads', ...figure }));
}
