import { z } from 'zod';
import { Attention } from '../../../shared/scores.ts';
import { InputError } from '../../base/errors.ts';
import { readModel } from '../../ml/model-files/model-folder.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import { parametersOf, restore } from '../../ml/nn/parameter.ts';
import type { EngagementModel } from '../models.ts';
import { MatchPrior } from './match-prior.ts';
import { Network } from './network.ts';
import { EngagementSettings } from './settings.ts';

const Details = z.object({ meanAttention: Attention });

export type Lanes = Record<'full' | 'fast', Network>;

export const parametersOfLanes = ({ full, fast }: Lanes) => parametersOf({ full, fast, prior: full.prior });

export function lanesFrom(tensors: Tensors, settings: EngagementSettings, embeddingSize: number): Lanes {
  const prior = new MatchPrior(settings.hashBits);
  const lanes = { full: new Network(settings, prior, embeddingSize), fast: new Network(settings, prior) };
  restore(parametersOfLanes(lanes), tensors);
  return lanes;
}

export function servedModel({ full, fast }: Lanes, meanAttention: Attention): EngagementModel {
  return {
    meanAttention,
    predict(post, record, embeddings) {
      if (embeddings && embeddings.text.length !== full.embeddingSize) {
        throw new InputError(
          `The engagement model takes ${full.embeddingSize} values, but the encoder gives ${embeddings.text.length}`,
        );
      }
      const network = embeddings ? full : fast;
      const engagement = network.predict([{ post, record, embeddings }]).data[0]!;
      return { engagement: aboveZero(engagement), attention: network.attentionOf(0) };
    },
    describe: (post, record) => fast.inputs.describe(post, record),
  };
}

/** No post has fewer than no likes. A hard floor would tie the posts below it, so this one curves. */
const aboveZero = (value: number) => (value + Math.sqrt(value * value + 0.001)) / 2;

export function loadEngagement(folder: string): EngagementModel {
  const { manifest, tensors } = readModel(folder);
  const lanes = lanesFrom(tensors, EngagementSettings.parse(manifest.settings), manifest.encoder.size);
  return servedModel(lanes, Details.parse(manifest.details).meanAttention);
}
