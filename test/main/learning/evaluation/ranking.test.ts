import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { evaluateRanking } from '../../../../src/main/learning/evaluation/ranking.ts';
import { loadModels } from '../../../../src/main/stages/active-models.ts';
import { tempFolder } from '../../../support/files.ts';
import { archive, inventedPosts, quickEncoder } from '../training/archive.ts';

it('measures each match with a model that has not seen it', async () => {
  vi.stubEnv('TOUCHLINE_CACHE', tempFolder());
  const match = (seed, words) =>
    inventedPosts(300, { seed, profiles: false }).map((post) => ({
      ...post,
      text: post.text.replace(/stunning|dull/, (word) => words[word]),
    }));
  const usual = { stunning: 'stunning', dull: 'dull' };
  // Only the last match could teach that its liked posts are the dull ones.
  const files = {
    'matches/a.jsonl.gz': match(1, usual),
    'matches/b.jsonl.gz': match(2, usual),
    'matches/c.jsonl.gz': match(3, usual),
    'matches/d.jsonl.gz': match(4, { stunning: 'dull yet lovely', dull: 'stunning' }),
  };
  const data = archive(files);
  for (const name of Object.keys(files)) writeFileSync(join(data, name), gzipSync(readFileSync(join(data, name))));

  const figures = await evaluateRanking({
    data,
    models: loadModels(tempFolder()),
    encoder: quickEncoder('quick', 768),
    onProgress() {},
  });
  const valueOf = (name) => figures.find((figure) => figure.name.trim() === name).value;
  expect(valueOf('a')).toBeGreaterThan(0.9);
  expect(valueOf('d')).toBeLessThan(0.1);
});
