import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataFolder } from '../../../../src/main/base/paths.ts';
import { splitOf } from '../../../../src/main/learning/training/split.ts';
import { tuneEncoder } from '../../../../src/main/learning/tuning/tune-encoder.ts';
import { unlabelledTexts } from '../../../../src/main/learning/tuning/unlabelled-texts.ts';
import { tunedName } from '../../../../src/main/ml/bert/merged-encoder.ts';
import { EncoderPool } from '../../../../src/main/ml/encoder/encoder-pool.ts';
import { similarity } from '../../../../src/main/ml/encoder/encoder.ts';
import { jsonLines, tempFolder } from '../../../support/files.ts';
import { labelledData } from './labelled-data.ts';
import { smallBert } from './small-bert.ts';

const settings = { rank: 4, epochs: 2, learningRate: 0.01, headLearningRate: 0.01, emphasis: { written: 0 } };

async function embedded(source, texts) {
  const pool = new EncoderPool({ source, provider: 'cpu', processes: 1 });
  return pool.embed(texts).finally(() => pool.close());
}

test('a student of one layer is served, reads emoji and tags, and embeds as its teacher does', async () => {
  const { name, manifest } = await tuneEncoder({
    home: dataFolder(),
    data: labelledData(),
    base: await smallBert(),
    device: 'cpu',
    threads: 1,
    settings,
    student: { keptLayers: [1], rank: 8, epochs: 6, batchSize: 16, learningRate: 0.01 },
  });
  const { frozen, tuned } = manifest.validationLosses;
  expect(tuned['moderation, desk']).toBeLessThan(frozen['moderation, desk']);

  const texts = ['brilliant', 'utter scum'].map((verdict) => `I think the keeper is ${verdict} after 9 games`);
  const [praise, abuse] = await embedded(tunedName(manifest.student.teacher), texts);
  const [ownPraise, ownAbuse, withEmoji, withTag] = await embedded(name, [
    ...texts,
    `${texts[0]} 🔥`,
    `${texts[0]} #Out`,
  ]);
  expect(similarity(ownPraise, praise)).toBeGreaterThan(Math.max(0.9, similarity(ownPraise, abuse)));
  expect(similarity(ownAbuse, abuse)).toBeGreaterThan(Math.max(0.9, similarity(ownAbuse, praise)));
  expect([withEmoji, withTag]).not.toContainEqual(ownPraise);
});

test('a layer that the base lacks is refused before any tuning', async () => {
  const options = {
    home: tempFolder(),
    data: labelledData(),
    base: await smallBert(),
    student: { keptLayers: [0, 9] },
  };
  await expect(tuneEncoder(options)).rejects.toThrow('keptLayers: the encoder has the layers 0 to 1');
});

test('a student never sees a held-out post, nor a near-copy of a test row', async () => {
  const ids = Object.groupBy(
    Array.from({ length: 99 }, (_, id) => `post-${id}`),
    splitOf,
  );
  const [tested, labelled] = [
    'What a save that was from the big man in goal',
    'Nobody has ever run the line so badly as this',
  ];
  const posts = [
    { id: ids.test[0], text: tested },
    { id: ids.validation[0], text: 'Half-time oranges have never tasted better' },
    { id: ids.train[0], text: `${tested}!!` },
    { id: ids.train[1], text: labelled.toUpperCase() },
    { id: ids.train[2], text: 'The away end has not stopped singing all day' },
  ];
  const data = tempFolder();
  for (const folder of ['matches', 'moderation']) mkdirSync(join(data, folder));
  writeFileSync(join(data, 'matches', 'derby.jsonl'), jsonLines(posts));
  writeFileSync(join(data, 'moderation', 'derby.test.jsonl'), jsonLines([{ text: labelled, toxic: false }]));
  const texts = await unlabelledTexts(data, { progress: async () => {} });
  expect(texts.map(({ text }) => text)).toEqual([posts[4].text]);
});
