import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { cacheFolder, dataFolder } from '../../base/paths.ts';
import { tunedIdOf } from '../../ml/bert/merged-encoder.ts';
import { findEncoder } from '../../ml/bert/tuned-encoder.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { type ModelFolders, shippedFolder } from '../../ml/model-files/catalogue.ts';
import { TaskName } from '../../ml/model-files/manifest.ts';
import { isModelFolder } from '../../ml/model-files/model-folder.ts';
import { loadModelsFrom } from '../../stages/active-models.ts';
import { trainModels } from '../training/train-models.ts';
import { evaluateEngagement } from './engagement.ts';
import type { Evaluation, EvaluationContext, Figure } from './figure.ts';
import { evaluateModeration } from './moderation.ts';
import { evaluateRanking } from './ranking.ts';
import { evaluateSentiment } from './sentiment.ts';

/** Relevance, goals, topics and choice never read an embedding. */
const READ_THE_ENCODER = [evaluateEngagement, evaluateRanking, evaluateModeration, evaluateSentiment];
const ARMS = { frozen: ' (frozen)', tuned: ' (tuned)' };

/** Each figure that has a floor, by the active models and by the same heads on their encoder's untuned base. */
export const evaluateTuning: Evaluation = async (context) => {
  const id = tunedIdOf(context.models.encoder);
  if (!id) throw new InputError(`The active models' encoder, ${context.models.encoder}, is not a tuned one`);
  const { source } = findEncoder(id).manifest.base;
  // Kept under the active models' id, so that new heads are never compared with those of an older recipe.
  const kept = join(cacheFolder(), 'frozen-heads', context.models.id);
  const models = loadModelsFrom(await frozenHeads(source, kept, context));
  using encoder = new EncoderPool({ source, ...encoderEnvironment() });
  const frozen = await withFloors({ ...context, models, encoder });
  return sideBySide(frozen, await withFloors(context));
};

const sideBySide = (frozen: Figure[], tuned: Figure[]): Figure[] =>
  tuned.flatMap((figure, index) => [
    { area: figure.area, name: figure.name + ARMS.frozen, value: frozen[index]!.value },
    { ...figure, name: figure.name + ARMS.tuned },
  ]);

async function withFloors(context: EvaluationContext): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const evaluation of READ_THE_ENCODER) figures.push(...(await evaluation(context)));
  return figures.filter(({ floor }) => floor !== undefined);
}

async function frozenHeads(encoder: string, out: string, { data, onProgress }: EvaluationContext) {
  const folders = Object.fromEntries(TaskName.options.map((task) => [task, join(out, task)])) as ModelFolders;
  if (!Object.values(folders).every(isModelFolder)) {
    onProgress(`Training heads on the frozen ${encoder}, which are then kept in ${out}`);
    await trainModels({ home: dataFolder(), data, encoder, out, tasks: TaskName.options });
  }
  return { ...folders, risks: shippedFolder('risks') };
}
