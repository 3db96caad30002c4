import { z } from 'zod';

export const ChoiceSettings = z.strictObject({
  /** H */
  filters: z.number().int().min(1).max(64),
  /** L */
  bottleneck: z.number().int().min(1).max(64),
  learningRate: z.number().positive(),
  weightDecay: z.number().min(0),
  batchSize: z.number().int().min(1),
  epochs: z.number().int().min(1).max(1000),

  // The departures from the paper.
  topicBias: z.boolean(),
  /** The loss leaves out the topics that were not shown. */
  shownOnly: z.boolean(),
  /** Further inputs: what was shown and passed over, how active the viewer is, and how much a topic published. */
  exposure: z.boolean(),
  /** Further inputs: how strong the topics beside it are, for this viewer. */
  rivals: z.boolean(),
  /** One W for all the inputs, so that competition and shared taste use the same topic factors. */
  oneBottleneck: z.boolean(),
  /** The width of a layer before θ, shared by all topics as θ is. */
  hidden: z.number().int().min(0).max(256),
});
export type ChoiceSettings = z.infer<typeof ChoiceSettings>;
