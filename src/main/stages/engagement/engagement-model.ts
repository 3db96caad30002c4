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

/** A copy of the network, for scoring alone. */
export function servedModel({ parameters, settings, inputs }: Network): EngagementModel {
  const size = inputs.embedding.columns;
  const ofText = splitOffProjection(parameters, size, {
    standardiser: 'inputs.text',
    layers: ['text.verdict.ofWords.embedding', 'text.free.text.embedding'],
  });
  const ofBio = splitOffProjection(ofText.rest, size, {
    standardiser: 'inputs.bio',
    layers: ['text.free.bio.embedding'],
    reads: inputs.bioEmbedding.columns,
  });
  const network = new Network(settings, ofText.restSize, undefined, ofBio.restSize);
  restore(network.parameters, ofBio.rest);
  const projected = ({ text, bio }: PostEmbeddings) => ({
    text: project(text, ofText.projection),
    bio: bio && project(bio, ofBio.projection),
  });
  return {
    projections: [ofText.projection, ofBio.projection],
    predict: (subjects) =>
      network.appraise(
        subjects.map(({ post, record, embeddings }) => ({
          post,
          record,
          embeddings: embeddings && projected(embeddings),
        })),
      ),
    describe: (post, record) => describeFacts(network.inputs.write([{ post, record }])[0]!),
  };
}

export const loadEngagement = (folder: string) => servedModel(networkFrom(readModel(folder)));
