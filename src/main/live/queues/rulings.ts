import type { Decision } from '../../../shared/contract/queues.ts';
import type { Thresholds } from '../../../shared/scores.ts';
import { HOLD, type Holds, thresholdHolds } from '../../ranking/holds.ts';
import type { Entry } from './entries.ts';

/** What the editors have decided, as far as the queues must know. The desk supplies it. */
export interface Rulings {
  /** By `authorKey`. */
  blockedAuthors: ReadonlySet<string>;
  /** By post id. */
  decisionsIn(matchId: number): ReadonlyMap<string, Decision>;
}

/** How a match's posts stand under the present thresholds and decisions. */
export function standingUnder(thresholds: Thresholds, rulings: Rulings, matchId: number) {
  const { blockedAuthors } = rulings;
  const decisions = rulings.decisionsIn(matchId);
  const isBlocked = ({ author }: Entry) =>
    blockedAuthors.size > 0 && author !== undefined && blockedAuthors.has(author);
  const holdsOf = (entry: Entry): Holds =>
    entry.holds | thresholdHolds(entry, thresholds) | (isBlocked(entry) ? HOLD.blocked : 0);
  const decisionOf = (entry: Entry) => (decisions.size > 0 ? decisions.get(entry.id) : undefined);

  /** An approved or released post stays in the queues whatever holds it, unless its author is blocked. */
  function placeOf(entry: Entry): 'queue' | 'held' | 'rejected' {
    const decision = decisionOf(entry);
    if (decision === 'rejected') return 'rejected';
    return holdsOf(entry) & (decision ? HOLD.blocked : ~0) ? 'held' : 'queue';
  }

  return { thresholds, holdsOf, decisionOf, placeOf };
}

export type Standing = ReturnType<typeof standingUnder>;
