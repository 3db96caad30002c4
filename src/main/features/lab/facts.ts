import type { Post } from '../../../shared/post.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { type Facts, factsOf } from '../../stages/engagement/features.ts';
import { TextScanner } from '../../stages/engagement/text-scan.ts';
import type { TrackRecord } from '../../stages/models.ts';

// The scanner hashes n-grams as it counts. Only the counts are wanted here.
const nGrams = new SparseMatrix();
const scanner = new TextScanner(nGrams, 8);

/** What the model's features are read from. */
export function factsAbout(post: Post, record?: TrackRecord): Facts {
  nGrams.clear();
  return factsOf(post, scanner.scan(asDrawn(post.text), Boolean(post.media?.length)), record);
}
