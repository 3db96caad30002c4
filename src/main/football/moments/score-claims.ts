import { CUE } from '../relevance/lexicon.ts';
import { isUnreal, quorumAt, type Remark } from './crowd.ts';
import { type Pulse, Recent } from './sliding-windows.ts';

/** A score as the crowd gives it. People write "2-1" whoever leads, so who does is settled apart. */
export interface Score {
  high: number;
  low: number;
}

export interface Claim extends Remark, Score {
  /** Below zero for "should be 2-0", which says that it is not. */
  weight: number;
}

const SPAN_MS = 120_000;
const SHORTEST_SPAN_MS = 20_000;
/** A score is believed once a quorum gives it with this much weight, as this share of all claims just then. */
const ENOUGH = { weight: 3, share: 0.3 };

export const isSameScore = (a: Score, b: Score) => a.high === b.high && a.low === b.low;
export const goalsIn = ({ high, low }: Score) => high + low;

/** How many goals take one score to another. Absent where it would have to fall. */
export const goalsBetween = (from: Score, to: Score) =>
  to.high >= from.high && to.low >= from.low ? goalsIn(to) - goalsIn(from) : undefined;

/** A score counts for more with the teams' names beside it, and with a cheer. */
export function claimOf(remark: Remark, isCheer: boolean): Claim | undefined {
  const { scoreline, stretched, cues } = remark.reading;
  if (!scoreline) return undefined;
  const isDenial = cues & CUE.disallowed || (isUnreal(remark.reading) && !scoreline.ordered);
  const weight = isDenial ? -0.5 : 0.5 + (scoreline.ordered ? 0.5 : 0) + (isCheer || stretched ? 0.5 : 0);
  return { ...remark, high: Math.max(...scoreline.goals), low: Math.min(...scoreline.goals), weight };
}

/** The scores given in the last two minutes. */
export class ScoreClaims extends Recent<Claim> {
  readonly #posts: Pulse;

  constructor(posts: Pulse) {
    super(SPAN_MS);
    this.#posts = posts;
  }

  /** The latest claims of a score, oldest first, if they are enough to believe it. `doubt` 2 asks for twice as much. */
  supportFor(claim: Claim, doubt: 1 | 2): Claim[] | undefined {
    const support: Claim[] = [];
    const voices = new Set<string>();
    const quorum = quorumAt(this.#posts, claim.timeMs);
    let [agreeing, all] = [0, 0];
    for (const each of this.at(claim.timeMs).reverse()) {
      if (
        agreeing >= ENOUGH.weight * doubt &&
        support.length >= quorum &&
        each.timeMs < claim.timeMs - SHORTEST_SPAN_MS
      )
        break;
      const agrees = isSameScore(each, claim);
      if (voices.has(each.voice)) continue;
      voices.add(each.voice);
      all += Math.abs(each.weight);
      if (!agrees) continue;
      agreeing += each.weight;
      if (each.weight > 0) support.push(each);
    }
    const isEnough = agreeing >= ENOUGH.weight * doubt && agreeing >= ENOUGH.share * doubt * all;
    return isEnough && support.length >= quorum ? support.reverse() : undefined;
  }

  /** Whether, over the whole span, the crowd has left the standing score for this one. */
  hasLeft(standing: Score, claim: Claim): boolean {
    let [staying, leaving] = [0, 0];
    for (const each of this.at(claim.timeMs)) {
      if (isSameScore(each, standing)) staying += each.weight;
      else if (isSameScore(each, claim)) leaving += each.weight;
    }
    return leaving >= 3 * staying && this.supportFor(claim, 2) !== undefined;
  }
}
