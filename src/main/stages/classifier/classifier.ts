import type { Random } from '../../base/random.ts';
import type { Embedding } from '../../ml/encoder/encoder.ts';
import type { StoredModel } from '../../ml/model-files/model-folder.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import { parametersOf, restore } from '../../ml/nn/parameter.ts';
import { Blend } from './blend.ts';
import { Head, NgramModel, type Probabilities, softmax } from './network.ts';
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

  static from({ manifest, tensors }: StoredModel): Classifier {
    const classifier = new Classifier(manifest.encoder.size, widthOf(tensors));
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
    return softmax(embedding ? this.blend.forward(this.full.forward(inputs), fast) : fast, 0);
  }
}
