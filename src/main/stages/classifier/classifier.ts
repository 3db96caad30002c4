import type { Random } from '../../base/random.ts';
import type { Embedding, Encoded } from '../../ml/encoder/encoder.ts';
import { project, splitOffProjection } from '../../ml/encoder/projection.ts';
import type { StoredModel } from '../../ml/model-files/model-folder.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import { parametersOf, restore } from '../../ml/nn/parameter.ts';
import { Blend } from './blend.ts';
import { Head, NgramModel, type Probabilities } from './network.ts';
import type { TextFeatures } from './text-features.ts';

const FAST_WIDTH = 16;

/** Of the full head's hidden layer. Weights that lack it are refused when they are restored. */
export const widthOf = (tensors: Tensors) => tensors['full.hidden.bias']?.shape[0] ?? 0;

/** Sorts a text into three classes, on either lane. The moderator is one, and the sentiment model another. */
export class Classifier {
  readonly ngrams = new NgramModel();
  readonly fast: Head;
  readonly full: Head;
  readonly blend = new Blend();

  constructor(embeddingSize: number, width: number, dropout = 0, random?: Random) {
    this.fast = new Head(0, FAST_WIDTH, 0, random);
    this.full = new Head(embeddingSize, width, dropout, random);
  }

  static from({ manifest, tensors }: StoredModel, embeddingSize = manifest.encoder.size): Classifier {
    const classifier = new Classifier(embeddingSize, widthOf(tensors));
    restore(classifier.parameters, tensors);
    return classifier;
  }

  get parameters() {
    return parametersOf({ ngrams: this.ngrams, fast: this.fast, full: this.full, blend: this.blend });
  }

  classify(features: TextFeatures, embedding?: Embedding): Probabilities {
    const ngramLogits = this.ngrams.forward([features]).data;
    const inputs = [{ features, ngramLogits, embedding }];
    const fast = this.fast.forward(inputs);
    const { data } = (embedding ? this.blend.forward(this.full.forward(inputs), fast) : fast).softmax();
    return [data[0]!, data[1]!, data[2]!];
  }
}

export function servedClassifier({ manifest, tensors }: StoredModel) {
  const readers = { standardiser: 'full.embedding', layers: ['full.hidden'] };
  const { projection, rest, restSize } = splitOffProjection(tensors, manifest.encoder.size, readers);
  const classifier = Classifier.from({ manifest, tensors: rest }, restSize);
  return {
    projections: [projection],
    classify: (features: TextFeatures, embedding?: Encoded) =>
      classifier.classify(features, embedding && project(embedding, projection)),
  };
}
