import { z } from 'zod';
import { ChoiceReport, Target, type Variant } from '../../../../shared/contract/audience.ts';
import type { Random } from '../../../base/random.ts';
import { type Parameters, restore } from '../../../ml/nn/parameter.ts';
import type { TrainableModel } from './choice-model.ts';
import { TopicRegressions } from './logistic.ts';
import { ChoiceNetwork } from './network.ts';
import { ChoiceSettings } from './settings.ts';

/** A trained model as JSON. It holds no viewer's id and no post's words. */
export const SavedModel = z.object({
  periodMs: z.number().positive(),
  target: Target,
  seed: z.number(),
  settings: ChoiceSettings,
  report: ChoiceReport,
  weights: z.record(z.string(), z.object({ shape: z.array(z.number()), data: z.array(z.number()) })),
  /** The periods that it was trained on. */
  loggedPeriods: z.array(z.number().int()).optional(),
  /** For a log that names posts: each post's id and topic. */
  postTopics: z.array(z.tuple([z.string(), z.number().int().min(0)])).optional(),
});
export type SavedModel = z.infer<typeof SavedModel>;

export const createModel = (
  variant: Variant,
  topics: number,
  settings: ChoiceSettings,
  random?: Random,
): TrainableModel =>
  variant === 'logistic' ? new TopicRegressions(topics) : new ChoiceNetwork(topics, settings, random);

export const weightsOf = (parameters: Parameters): SavedModel['weights'] =>
  Object.fromEntries(Object.entries(parameters).map(([name, { shape, data }]) => [name, { shape, data: [...data] }]));

export function loadModel({ report, settings, weights }: SavedModel): TrainableModel {
  const model = createModel(report.variant, report.topics.length, settings);
  const tensors = Object.entries(weights).map(([name, { shape, data }]) => [
    name,
    { shape, data: Float32Array.from(data) },
  ]);
  restore(model.parameters, Object.fromEntries(tensors));
  model.refresh();
  return model;
}
