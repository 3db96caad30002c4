import type { Stops } from '../../../shared/lab-training.ts';
import type { Thresholds } from '../../../shared/scores.ts';
import { seededRandom } from '../../base/random.ts';
import type { Encoder } from '../../ml/encoder/encoder.ts';
import { HOLD, thresholdHolds } from '../../ranking/holds.ts';
import type { Scorer } from '../../ranking/scorer.ts';
import { writtenExamples } from '../classifier/own-labels.ts';
import { splitOf } from '../training/split.ts';

interface LabelledSet {
  name: string;
  rows: { text: string; toxic: boolean }[];
}

/** With no encoder, it is the fast lane that moderates. */
interface Moderation {
  scorer: Scorer;
  encoder?: Encoder;
}

/** The written examples that training holds out: a check that needs no labels of the user's. */
export const builtInExamples = (): LabelledSet => ({
  name: 'The built-in examples',
  rows: writtenExamples(seededRandom(1))
    .filter(({ key }) => splitOf(key) === 'validation')
    .map(({ text, kind }) => ({ text, toxic: kind !== 'clean' })),
});

/** What a desk would hold of a set, before and after a change of moderator. */
export async function stopsOn(
  { name, rows }: LabelledSet,
  before: Moderation,
  after: Moderation,
  thresholds: Thresholds,
) {
  const posts = rows.map(({ text }, index) => ({ id: String(index), text }));
  async function heldBy({ scorer, encoder }: Moderation) {
    const scores = await scorer.scoreBest(posts, encoder);
    return scores.map((each) => (thresholdHolds(each, thresholds) & (HOLD.toxic | HOLD.swearing)) !== 0);
  }
  const truth = rows.map(({ toxic }) => toxic);
  return countStops(name, truth, await heldBy(before), await heldBy(after));
}

export function countStops(set: string, truth: boolean[], before: boolean[], after: boolean[]): Stops {
  const among = (wanted: boolean, held: boolean[]) =>
    held.filter((isHeld, row) => isHeld && truth[row] === wanted).length;
  const unairable = truth.filter(Boolean).length;
  return {
    set,
    unairable,
    clean: truth.length - unairable,
    stopped: { before: among(true, before), after: among(true, after) },
    falseAlarms: { before: among(false, before), after: among(false, after) },
  };
}
