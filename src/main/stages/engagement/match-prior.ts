import { bucketOf } from '../../base/text/hashing.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import type { Facts } from './features.ts';
import type { TextCounts } from './text-scan.ts';
import { mediaEffect } from './track-record.ts';

export const COUNT_COLUMNS = 6;
const TERMS = 15;
/** Each n-gram counts the same, up to as many as a post of 140 characters has. */
const USUAL_N_GRAMS = 120;
/** What an n-gram counts for within its form, against 1 in posts of any form. */
const WITHIN_FORM = 0.7;

/**
 * Three linear models of a match post's likes. Two read its n-grams, and give its `wording` and its `lift`. The third
 * weighs those against the author's track record. Liked match posts are few and noisy, and where there is no profile to
 * go by these order the best of them far better than the network does.
 */
export class MatchPrior {
  readonly parameters: Record<'wording' | 'lift' | 'terms' | 'share', Parameter>;
  readonly #bits: number;
  readonly #row = new SparseMatrix();

  constructor(bits: number) {
    this.#bits = bits;
    this.parameters = {
      wording: new Parameter('statistic', [COUNT_COLUMNS + 2 * 2 ** bits]),
      lift: new Parameter('statistic', [COUNT_COLUMNS + 2 ** bits]),
      terms: new Parameter('statistic', [TERMS]),
      /** Of the prediction for a post with no follower count. It is zero until the prior has been fitted. */
      share: new Parameter('statistic', [1]),
    };
  }

  wordingOf(nGrams: SparseMatrix, counts: TextCounts): number {
    writeWords(this.#row.clear(), nGrams, counts);
    writeWordsInForm(this.#row, nGrams, counts, this.#bits);
    return dot(this.#row, this.parameters.wording);
  }

  liftOf(nGrams: SparseMatrix, counts: TextCounts): number {
    writeWords(this.#row.clear(), nGrams, counts);
    return dot(this.#row, this.parameters.lift);
  }

  blend(prediction: number, facts: Facts): number {
    if (facts.author.followers !== undefined) return prediction;
    writeTerms(this.#row.clear(), facts);
    return prediction + this.parameters.share.data[0]! * (dot(this.#row, this.parameters.terms) - prediction);
  }
}

const valueOfEach = ({ size }: SparseMatrix) => 1.2 / Math.sqrt(Math.max(size, USUAL_N_GRAMS));

/** Adds to the open row. The first column is the intercept. */
export function writeWords(x: SparseMatrix, nGrams: SparseMatrix, counts: TextCounts) {
  x.add(0);
  x.add(1, Math.min(counts.mediaLinks, 1));
  x.add(2, Math.min(counts.hashtags, 6) / 2);
  x.add(3, Math.min(counts.links, 2));
  x.add(4, Math.min(counts.mentions, 4) / 2);
  x.add(5, Math.min(counts.length, 120) / 100);
  const value = valueOfEach(nGrams);
  for (let e = 0; e < nGrams.size; e++) x.add(COUNT_COLUMNS + nGrams.indices[e]!, value);
}

/**
 * The n-grams again, in columns that depend on the post's form: with or without media, a link and several tags. A house
 * style has its form, and the same words with a link or a string of tags added are more often someone else's.
 */
export function writeWordsInForm(x: SparseMatrix, nGrams: SparseMatrix, counts: TextCounts, bits: number) {
  const form = Number(counts.mediaLinks > 0) + 2 * Number(counts.links > 0) + 4 * Number(counts.hashtags > 1);
  const first = COUNT_COLUMNS + 2 ** bits;
  const value = WITHIN_FORM * valueOfEach(nGrams);
  for (let e = 0; e < nGrams.size; e++) x.add(first + bucketOf(8 * nGrams.indices[e]! + form, bits), value);
}

export function writeTerms(x: SparseMatrix, { post, author, wording, lift = 0, record, counts }: Facts) {
  x.add(0);
  x.add(1, wording);
  // A known author with no record is less likely to be the account whose style the post has.
  if (author.id || author.handle) {
    x.add(2);
    x.add(3, wording);
  }
  if (record) {
    const { posts, meanLogLikes } = record;
    const trust = posts / (posts + 1);
    x.add(4, trust);
    x.add(5, trust * meanLogLikes);
    x.add(6, trust * wording);
    x.add(7, trust * Math.min(counts.mediaLinks, 1));
    // Only an author with an audience has anyone to please.
    x.add(8, trust * Math.min(meanLogLikes, 1) * lift);
    x.add(9, Math.log1p(posts) * meanLogLikes);
    // The form of a post matters more, the larger that audience is.
    x.add(10, trust * meanLogLikes * Math.min(counts.links, 1));
    x.add(11, (trust * meanLogLikes * Math.min(counts.length, 120)) / 100);
    x.add(12, trust * meanLogLikes * wording);
    x.add(13, trust * lift);
    const hasMedia = counts.mediaLinks > 0;
    if (hasMedia || post.media || counts.shortLinks === 0) x.add(14, mediaEffect(record, hasMedia));
  }
  x.endRow();
}

function dot({ size, indices, values }: SparseMatrix, { data }: Parameter): number {
  let sum = 0;
  for (let e = 0; e < size; e++) sum += data[indices[e]!]! * values[e]!;
  return sum;
}
