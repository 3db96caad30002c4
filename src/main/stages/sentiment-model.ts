import { readModel } from '../ml/model-files/model-folder.ts';
import { servedClassifier } from './classifier/classifier.ts';
import type { Probabilities } from './classifier/network.ts';
import { readPost } from './classifier/text-features.ts';
import type { SentimentModel } from './models.ts';

/** Widens the neutral band: one mood must lead the other by about a third. Chosen on validation rows. */
const EXPONENT = 1.5;

/** From −1 to 1. */
export function sentimentOf([positive, , negative]: Probabilities): number {
  return Math.sign(positive - negative) * Math.abs(positive - negative) ** EXPONENT;
}

export function loadSentiment(folder: string): SentimentModel {
  const classifier = servedClassifier(readModel(folder));
  return {
    projections: classifier.projections,
    score(post, embedding) {
      const features = readPost(post.text);
      return sentimentOf(classifier.classify(features, features.rewordsNegation ? undefined : embedding));
    },
  };
}
