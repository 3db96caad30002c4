import { type Random, shuffled } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { parametersOf } from '../../ml/nn/parameter.ts';
import { VERDICTS, expectedGrade } from '../../stages/engagement/grades.ts';
import type { Network } from '../../stages/engagement/network.ts';
import type { EngagementSettings } from '../../stages/engagement/settings.ts';
import { mean } from '../evaluation/statistics.ts';
import { fit } from '../training/fit.ts';
import type { StepContext } from '../training/task.ts';
import { type Levels, logLikesOf } from './levels.ts';
import { hasLikes } from './rows.ts';
import { type Sample, masked } from './samples.ts';

const SAMPLES_A_BATCH = 256;
const SAMPLES_TO_LEVEL = 2000;
/** The weight of worth's loss, where that of likes is 1. Grades are far less noisy than like counts, and would dominate. */
const WORTH_WEIGHT = 0.3;

/** The extra class weight of `lead`, which is one post in forty and the class that matters most. */
const LEAD_EMPHASIS = 1.5;
/** The shares of training posts shown with only one kind of input. Always showing both would overfit. */
const INPUT_SHARES = { nGrams: 0.45, embeddings: 0.3 };

export type TrainerContext = Pick<StepContext<EngagementSettings>, 'settings' | 'random' | 'progress'>;

export interface Stage {
  name: string;
  epochs: number;
  /** The stage's first learning rates, as a share of those in the settings. */
  rate: number;
  examples(): readonly Sample[];
  validation: readonly Sample[];
}

/** Runs the network over samples a batch at a time, and gives what `read` takes from each row. */
export function readEach<Result>(
  network: Network,
  samples: readonly Sample[],
  read: (sample: Sample, predicted: { worth: number; likes: number; verdicts: Float32Array }) => Result,
): Result[] {
  const results: Result[] = [];
  for (let start = 0; start < samples.length; start += SAMPLES_A_BATCH) {
    const batch = samples.slice(start, start + SAMPLES_A_BATCH);
    const { worth, likes } = network.forward(batch);
    batch.forEach((sample, row) =>
      results.push(read(sample, { worth: worth[row]!, likes: likes[row]!, verdicts: network.text.verdicts.row(row) })),
    );
  }
  return results;
}

/** A sample's target distribution. A label that allows several verdicts takes the model's prediction, renormalised over them. */
function wantedVerdicts({ label, leadShare, taught }: Sample, given: Float32Array): Float32Array | undefined {
  if (!label) return taught;
  if (leadShare !== undefined)
    return Float32Array.from(VERDICTS, (verdict) =>
      verdict === 'lead' ? leadShare : verdict === 'airable' ? 1 - leadShare : 0,
    );
  const open = given.map((probability, index) => (label.includes(VERDICTS[index]!) ? probability + 1e-9 : 0));
  const total = open.reduce((sum, probability) => sum + probability);
  return open.map((probability) => probability / total);
}

const divergence = (wanted: Float32Array, given: Float32Array) =>
  wanted.reduce((sum, share, index) => (share > 0 ? sum + share * Math.log(share / (given[index]! + 1e-9)) : sum), 0);

/** Training shows a post as the fast lane reads it, by its embeddings alone, or as the full lane reads it. */
function embeddingShareFor({ embeddingShare }: EngagementSettings, random: Random): number {
  const draw = random();
  if (draw < INPUT_SHARES.nGrams) return 0;
  return draw < INPUT_SHARES.nGrams + INPUT_SHARES.embeddings ? 1 : embeddingShare;
}

/** Fits both scores. The validation loss is the verdicts' KL divergence plus the likes' squared error on the anchor collections. */
export function fitStage(network: Network, levels: Levels, stage: Stage, context: TrainerContext) {
  const { settings, random } = context;
  const errorsOn = (samples: readonly Sample[]) =>
    readEach(
      network,
      samples.map((sample) => levels.placed(sample)),
      (sample, { likes }) => likes - logLikesOf(sample),
    );
  const dLogits = new Matrix(VERDICTS.length);

  function learn(samples: Sample[]): number {
    const batch = samples.map((sample) => levels.placed(masked(sample, settings.masking, random)));
    for (const sample of batch) sample.embeddingShare = embeddingShareFor(settings, random);
    const { worth, likes } = network.forward(batch, random);
    const errors = { worth: batch.map(() => 0), likes: batch.map(() => 0) };
    let loss = 0;
    dLogits.zeros(batch.length);
    batch.forEach((sample, row) => {
      const given = network.text.verdicts.row(row);
      const wanted = wantedVerdicts(sample, given);
      if (wanted) {
        const weight = 1 + LEAD_EMPHASIS * wanted[VERDICTS.indexOf('lead')]!;
        dLogits.setRow(
          row,
          given.map((probability, index) => weight * (probability - wanted[index]!)),
        );
        loss += divergence(wanted, given);
      }
      // Few labelled posts have a profile. Without a label, worth's target is the text's own expected grade.
      errors.worth[row] = WORTH_WEIGHT * (worth[row]! - expectedGrade(wanted ?? given));
      if (hasLikes(sample)) loss += (errors.likes[row] = likes[row]! - logLikesOf(sample)) ** 2;
    });
    network.text.teach(dLogits);
    network
      .backward(errors, settings.attentionAlignment)
      .forEach((dLevel, row) => levels.accumulate(batch[row]!, dLevel));
    return loss;
  }

  const liked = stage.validation.filter(hasLikes);
  const anchored = liked.filter(({ collection }) => levels.anchors.has(collection));
  const collections = [...Map.groupBy(anchored.length > 0 ? anchored : liked, ({ collection }) => collection).values()];
  const labelled = stage.validation.filter(({ label }) => label);
  function validate(): number {
    const ofLikes = collections.map((samples) => mean(errorsOn(samples).map((error) => error ** 2)));
    const ofWorth = readEach(network, labelled, (sample, { verdicts }) =>
      divergence(wantedVerdicts(sample, verdicts)!, verdicts),
    );
    return (mean(ofLikes) || 0) + (mean(ofWorth) || 0);
  }

  // Shift the base by the mean error first, which gradient descent would need thousands of steps to do.
  const some = shuffled(stage.examples().filter(hasLikes), random).slice(0, SAMPLES_TO_LEVEL);
  network.heads.likes.parameters.base.data[0]! -= mean(errorsOn(some)) || 0;
  const { name, epochs, rate, examples } = stage;
  const parameters = parametersOf({ network, levels });
  const schedule = (share: number) => rate * (1 - share);
  return fit({ name, parameters, settings: { ...settings, epochs }, schedule, examples, learn, validate }, context);
}
