import type { Side } from '../../../../shared/match.ts';
import type { Goal } from './read-report.ts';

/** A corrected minute moves a goal by no more than this. */
const DRIFT_MINUTES = 3;

export interface LedgerGoal extends Goal {
  withdrawn: boolean;
}

const minuteOf = ({ event }: Goal) => event.minute + (event.addedMinutes ?? 0);

/** How unlike two reports of a goal are, or Infinity if they cannot be one goal. */
function distance(known: LedgerGoal, reported: Goal): number {
  const minutes = Math.abs(minuteOf(known) - minuteOf(reported));
  const [one, other] = [known.event, reported.event];
  const isOtherScorer = Boolean(one.player && other.player && one.player !== other.player);
  if (minutes > DRIFT_MINUTES || (one.side && other.side && one.side !== other.side)) return Infinity;
  // A goal soon after a withdrawn one is a new goal.
  if (known.withdrawn && (minutes > 0 || isOtherScorer)) return Infinity;
  return minutes + Number(isOtherScorer) * 2;
}

/**
 * The feed's goals have no ids, so each list is compared with the last. A goal keeps the minute of its first report,
 * which its moment's id is made from. One that has left the list is withdrawn, unless the score still counts it.
 */
export function updateLedger(
  ledger: readonly LedgerGoal[],
  reported: readonly Goal[],
  score: Partial<Record<Side, number>> = {},
): LedgerGoal[] {
  const candidates = ledger
    .flatMap((known) => reported.map((goal) => ({ known, goal, apart: distance(known, goal) })))
    .filter(({ apart }) => apart < Infinity)
    .sort((a, b) => a.apart - b.apart);
  const pairs = new Map<LedgerGoal, Goal>();
  const unpaired = new Set(reported);
  for (const { known, goal } of candidates) if (!pairs.has(known) && unpaired.delete(goal)) pairs.set(known, goal);

  const isStillCounted = ({ event: { side } }: Goal) =>
    side !== undefined && (score[side] ?? 0) > reported.filter(({ event }) => event.side === side).length;
  const updated = ledger.map((known): LedgerGoal => {
    const goal = pairs.get(known);
    if (!goal) return { ...known, withdrawn: known.withdrawn || !isStillCounted(known) };
    const { player = known.event.player, side = known.event.side } = goal.event;
    const event = { ...known.event, ...(side && { side }), ...(player && { player }) };
    return { event, isPenalty: goal.isPenalty, withdrawn: false };
  });
  return [...updated, ...[...unpaired].map((goal) => ({ ...goal, withdrawn: false }))];
}
