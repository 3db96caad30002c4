import { InputError } from '../../base/errors.ts';
import { project, splitOffProjection } from '../../ml/encoder/projection.ts';
import { type StoredModel, readModel } from '../../ml/model-files/model-folder.ts';
import { restore } from '../../ml/nn/parameter.ts';
import type { EngagementModel, PostEmbeddings } from '../models.ts';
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

export const servedModel = (network: Network): EngagementModel => ({
  predict: (post, record, embeddings) => network.appraise({ post, record, embeddings }),
  describe: (post, record) => describeFacts(network.inputs.write([{ post, record }])[0]!),
});

export function loadEngagement(folder: string): EngagementModel {
  const { manifest, tensors } = readModel(folder);
  const settings = EngagementSettings.parse(manifest.settings);
  const { size } = manifest.encoder;
  const ofText = splitOffProjection(tensors, size, {
    standardiser: 'inputs.text',
    layers: ['text.verdict.ofWords.embedding', 'text.free.text.embedding'],
  });
  const ofBio = splitOffProjection(ofText.rest, size, {
    standardiser: 'inputs.bio',
    layers: ['text.free.bio.embedding'],
    reads: size / 2,
  });
  const network = new Network(settings, ofText.restSize, undefined, ofBio.restSize);
  restore(network.parameters, ofBio.rest);
  const { predict, describe } = servedModel(network);

  function projected({ text, bio }: PostEmbeddings): PostEmbeddings {
    if (text.length !== size)
      throw new InputError(`The engagement model takes ${size} values, but the encoder gives ${text.length}`);
    return { text: project(text, ofText.projection), bio: bio && project(bio, ofBio.projection) };
  }

  return {
    projections: [ofText.projection, ofBio.projection],
    predict: (post, record, embeddings) => predict(post, record, embeddings && projected(embeddings)),
    describe,
  };
}
