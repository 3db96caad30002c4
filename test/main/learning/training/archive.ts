import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { hashText } from '../../../../src/main/base/text/hashing.ts';
import { EmbeddingCache } from '../../../../src/main/learning/training/embedding-cache.ts';
import { jsonLines, tempFolder } from '../../../support/files.ts';

const FILLERS = ['today', 'again', 'honestly', 'out there', 'from the lads', 'at the back', 'this half', 'so far'];

/** Invented X posts, whose likes rise with the author's followers and with the word "stunning". */
export function inventedPosts(count, { seed = 1, profiles = true, level = 0 } = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, index) => {
    const author = Math.floor(random() * 60);
    const adjective = pick(['stunning', 'dull']);
    const logLikes = level + (profiles ? author / 30 : 0) + (adjective === 'stunning' ? 1 : 0) + 0.1 * random();
    const profile = {
      description: pick(['Football fan', '']),
      public_metrics: { followers_count: Math.round(10 ** (1 + author / 15)) },
    };
    return {
      id: `${seed}${String(index).padStart(6, '0')}`,
      text: `That was ${adjective} ${pick(FILLERS)}`,
      created_at: new Date(Date.UTC(2021, 10, 27, 12, 0, index)).toISOString(),
      lang: 'en',
      author_id: `${author}`,
      author: { id: `${author}`, username: `fan${author}`, name: 'A fan', ...(profiles && profile) },
      public_metrics: { like_count: Math.round(10 ** logLikes - 1) },
    };
  });
}

/** A folder with a JSON Lines file for each entry. */
export function archive(files) {
  const folder = tempFolder();
  for (const [name, records] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), jsonLines(records));
  }
  return folder;
}

/** Stands in for the encoder where many models are trained: a text's embedding is random, but always the same. */
export function quickEncoder(source = 'quick', size = 64) {
  const embed = async (texts) => texts.map((text) => Float32Array.from({ length: size }, seededRandom(hashText(text))));
  return new EmbeddingCache({ source, embed }, tempFolder());
}

export const SMALL = { hashBits: 12, width: 32, batchSize: 16, epochs: 6, learningRate: 0.01 };
