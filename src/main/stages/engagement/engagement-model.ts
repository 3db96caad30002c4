import { InputError } from '../../base/errors.ts';
import { type StoredModel, readModel } from '../../ml/model-files/model-folder.ts';
import { restore } from '../../ml/nn/parameter.ts';
import type { EngagementModel } from '../models.ts';
import { describeFacts } from './features.ts';
import { Network } from './network.ts';
import { EngagementSettings } from './settings.ts';

export function networkFrom(
  { manifest, tensors }: StoredModel,
  settings = EngagementSettings.parse(manifest.settings),
) {
  const network = new Network(settings, manifest.encoder.size);
  restore(network.parameters, tensors);
  return network;
}

export function servedModel(network: Network): EngagementModel {
  const { columns: size } = network.inputs.embedding;
  return {
    predict(post, record, embeddings) {
      if (embeddings && embeddings.text.length !== size)
        throw new InputError(
          `The engagement model takes ${size} values, but the encoder gives ${embeddings.text.length}`,
        );
      return network.appraise({ post, record, embeddings });
    },
    describe: (post, record) => describeFacts(network.inputs.write([{ post, record }])[0]!),
  };
}

export const loadEngagement = (folder: string) => servedModel(networkFrom(readModel(folder)));
