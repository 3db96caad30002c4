import type { Decision } from '../../../shared/contract/queues.ts';
import type { Thresholds } from '../../../shared/scores.ts';
import { HOLD, type Holds, thresholdHolds } from '../../ranking/holds.ts';
import type { Entry } from '../../storage/entries.ts';

/** What the editors have decided in one match, as far as the queues must know. The desk supplies it. */
export interface Rulings {
  /** By `authorKey`. */
  blockedAuthors: ReadonlySet<string>;
  /** By post id. */
  decisions: ReadonlyMap<string, Decision>;
}

/** What a post's standing rests on. */
type Judged = Parameters<typeof thresholdHolds>[0] & Pick<Entry, 'id' | 'author' | 'holds' | 'duplicateGroup' | 'lane'>;

/** The holds that can rest on a model's scores, which the two lanes may give differently. */
const BY_MODELS = HOLD.language | HOLD.spam | HOLD.toxic | HOLD.risk | HOLD.sentiment;

/** How a match's posts stand under the present thresholds and decisions. */
export function standingUnder(
  thresholds: Thresholds,
  { blockedAuthors, decisions, rejectedGroups }: Rulings & { rejectedGroups: ReadonlySet<number> },
) {
  const isBlocked = ({ author }: Judged) =>
    blockedAuthors.size > 0 && author !== undefined && blockedAuthors.has(author);
  const holdsOf = (entry: Judged): Holds =>
    entry.holds | thresholdHolds(entry, thresholds) | (isBlocked(entry) ? HOLD.blocked : 0);
  const decisionOf = (entry: Judged) => (decisions.size > 0 ? decisions.get(entry.id) : undefined);

  /** The holds that keep it out of the queues. An approval or a release lifts all but a block. */
  const holdsInForce = (entry: Judged, holds = holdsOf(entry)): Holds =>
    holds && holds & (decisionOf(entry) ? HOLD.blocked : ~0);

  /** A rejected post takes its undecided near-duplicates with it, or the next of them would fill its place. */
  function placeOf(entry: Judged, holds = holdsOf(entry)): 'queue' | 'held' | 'rejected' {
    const decision = decisionOf(entry);
    if (decision === 'rejected') return 'rejected';
    if (holdsInForce(entry, holds)) return 'held';
    return !decision && rejectedGroups.size > 0 && rejectedGroups.has(entry.duplicateGroup) ? 'rejected' : 'queue';
  }

  /** Whether it is in the queues, or could be once the encoder has seen it. */
  function mayQueue(entry: Judged): boolean {
    const holds = holdsOf(entry);
    const place = placeOf(entry, holds);
    if (place !== 'held') return place === 'queue';
    return entry.lane === 'fast' && !(holdsInForce(entry, holds) & ~BY_MODELS);
  }

  return { thresholds, holdsOf, holdsInForce, decisionOf, placeOf, mayQueue };
}

export type Standing = ReturnType<typeof standingUnder>;
