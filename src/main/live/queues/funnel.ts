import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import { type Funnel, HISTOGRAM_BINS, Stage, reasonsAt } from '../../../shared/contract/queues.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { HoldReason, TIER_NAMES, moodOf } from '../../../shared/scores.ts';
import { HOLD, type Holds } from '../../ranking/holds.ts';
import type { Entry } from '../../storage/entries.ts';
import type { Standing } from './rulings.ts';

const holdsAt = (stage: Stage): Holds => reasonsAt(stage).reduce((holds, reason) => holds | HOLD[reason], 0);
const STAGES = Stage.options.map((stage) => ({ stage, holds: holdsAt(stage) }));
const BEFORE_MODERATION = holdsAt('quality') | holdsAt('relevance');
const MODERATION = holdsAt('moderation');

/** The first stage that stops a post with these holds. */
export const stageOf = (holds: Holds) => STAGES.find((step) => holds & step.holds)?.stage;

const zeros = (length: number) => Array<number>(length).fill(0);
const binOf = (probability: number) => Math.min(HISTOGRAM_BINS - 1, Math.floor(probability * HISTOGRAM_BINS));

/** Takes entries one at a time, so that a long count can give way. It keeps none of them. */
export interface Counter<Result> {
  add(entry: Entry): void;
  result(): Result;
}

function countAll<Result>(entries: Iterable<Entry>, { add, result }: Counter<Result>) {
  for (const entry of entries) add(entry);
  return result();
}

export const countFunnel = (entries: Iterable<Entry>, standing: Standing) => countAll(entries, funnelCounter(standing));

export const countMinutes = (entries: Iterable<Entry>, kickoff: string | undefined) =>
  countAll(entries, minuteCounter(kickoff));

export function funnelCounter({ holdsOf, holdsInForce, placeOf, thresholds }: Standing): Counter<Funnel> {
  const [toxicity, hate, tiers] = [zeros(HISTOGRAM_BINS), zeros(HISTOGRAM_BINS), zeros(TIER_NAMES.length)];
  const heldBy = { toxicity: 0, hate: 0, tier: 0 };
  const moods = { positive: 0, neutral: 0, negative: 0 };
  const withHolds = zeros(2 * Math.max(...Object.values(HOLD)));
  const withHoldsInForce = withHolds.slice();
  let [fullLane, rejected] = [0, 0];
  function add(entry: Entry) {
    const holds = holdsOf(entry);
    withHolds[holds]!++;
    const place = placeOf(entry, holds);
    if (place === 'held') withHoldsInForce[holdsInForce(entry, holds)]!++;
    else if (place === 'rejected') rejected++;
    if (entry.lane === 'full') fullLane++;
    if (holds & BEFORE_MODERATION) return;
    toxicity[binOf(entry.toxicity)]!++;
    hate[binOf(entry.hate)]!++;
    tiers[entry.tier]!++;
    if (entry.toxicity >= thresholds.toxicity) heldBy.toxicity++;
    if (entry.hate >= thresholds.hate) heldBy.hate++;
    if (entry.tier > thresholds.tier) heldBy.tier++;
    if (!(holds & MODERATION)) moods[moodOf(entry.sentiment)]++;
  }
  const having = (any: number) => withHolds.reduce((sum, count, holds) => (holds & any ? sum + count : sum), 0);
  function result() {
    const read = withHolds.reduce((sum, count) => sum + count);
    const stoppedAt = { quality: 0, relevance: 0, moderation: 0, sentiment: 0, review: rejected };
    for (const [holds, count] of withHoldsInForce.entries()) if (count > 0) stoppedAt[stageOf(holds)!] += count;
    let remaining = read;
    const left = Object.fromEntries(
      Object.entries(stoppedAt).map(([step, stopped]) => [step, (remaining -= stopped)]),
    ) as Funnel['left'];
    const held = Object.fromEntries(
      HoldReason.options.map((reason) => [reason, having(HOLD[reason])]),
    ) as Funnel['held'];
    return { read, left, held, toxicity, hate, tiers, heldBy, moods, fullLane };
  }
  return { add, result };
}

const MINUTES = { before: 30, after: 180 };

/** Every minute from the first relevant post to the last, within the hours around kick-off. */
export function minuteCounter(kickoff: string | undefined): Counter<TimelineMinute[]> {
  const startMs = Date.parse(kickoff ?? '') - MINUTES.before * MINUTE_MS;
  const minutes = zeros(MINUTES.before + MINUTES.after).map((_, i) => ({
    atMs: startMs + i * MINUTE_MS,
    posts: 0,
    mood: 0,
  }));
  function add({ holds, timeMs, sentiment }: Entry) {
    const minute =
      holds & (HOLD.irrelevant | HOLD.spam) ? undefined : minutes[Math.floor((timeMs - startMs) / MINUTE_MS)];
    if (minute) minute.mood += (sentiment - minute.mood) / ++minute.posts;
  }
  const hasPosts = ({ posts }: TimelineMinute) => posts > 0;
  const result = () => minutes.slice(Math.max(0, minutes.findIndex(hasPosts)), minutes.findLastIndex(hasPosts) + 1);
  return { add, result };
}
