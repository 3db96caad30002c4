import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { appRoot, resourcePath } from '../../../../src/main/base/paths.ts';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { readLabels, ToxicityRow, trainingFiles } from '../../../../src/main/learning/classifier/label-files.ts';
import { writtenExamples } from '../../../../src/main/learning/classifier/own-labels.ts';
import { moderationTask } from '../../../../src/main/learning/moderation/task.ts';
import { risksTask } from '../../../../src/main/learning/risks/task.ts';
import { sentimentTask } from '../../../../src/main/learning/sentiment/task.ts';
import { EmbeddingCache } from '../../../../src/main/learning/training/embedding-cache.ts';
import { runSteps } from '../../../../src/main/learning/training/run-steps.ts';
import { writeModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { loadModerator } from '../../../../src/main/stages/moderator.ts';
import { loadRiskModel } from '../../../../src/main/stages/risks/risk-model.ts';
import { loadSentiment } from '../../../../src/main/stages/sentiment-model.ts';
import { shippedEncoder } from '../../../support/encoder.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';

const pool = shippedEncoder({ processes: 1 });
const encoder = new EmbeddingCache(pool);
afterAll(() => (encoder.close(), pool.close()));

/** A desk whose fans have a word of their own. */
const ownRows = (count, marked, plain) =>
  Array.from({ length: count }, (_, n) =>
    n % 2 ? { text: `Number ${n} did a zorblat`, ...marked } : { text: `Number ${n} is on the bench`, ...plain },
  );

async function continueFromShipped(task, rows) {
  const data = tempFile('ours.jsonl', jsonLines(rows));
  const startFrom = join(appRoot, 'models', task.name);
  const folder = join(tempFolder(), task.name);
  writeModel(folder, await runSteps(task, { data, work: tempFolder(), encoder, startFrom }));
  return { before: startFrom, after: folder };
}

test("the moderator learns from a user's own rows, and keeps what it knew", { timeout: 180_000 }, async () => {
  const { before, after } = await continueFromShipped(moderationTask, ownRows(300, { toxic: true }, { toxic: false }));
  const texts = ['Their winger did a zorblat', 'Our goalkeeper is a brainless idiot', 'What a lovely goal'];
  const embeddings = await encoder.embed(texts);
  const held = (moderator) =>
    texts.map((text, i) => moderator.screen({ id: '1', text }, embeddings[i]).toxicity >= 0.5);
  expect(held(loadModerator(before))).toEqual([false, true, false]);
  expect(held(loadModerator(after))).toEqual([true, true, false]);
  // These rows say nothing of hate, so nothing is claimed for that slider.
  expect(loadModerator(after).operatingPoints.hate).toEqual([]);
});

test("the risk model learns from a user's own rows, and keeps what it knew", { timeout: 180_000 }, async () => {
  const { before, after } = await continueFromShipped(risksTask, ownRows(300, { risk: 'Gambling' }, { risk: 'clean' }));
  const texts = ['Number 4 did a zorblat', 'The linesman has been bribed', 'What a lovely goal'];
  const embeddings = await encoder.embed(texts);
  const found = (model) => texts.map((text, i) => model.risksIn(text, embeddings[i]));
  expect(found(loadRiskModel(before))).toEqual([[], ['allegation'], []]);
  expect(found(loadRiskModel(after))).toEqual([['gambling'], ['allegation'], []]);
});

test("the sentiment model learns from a user's own rows", { timeout: 180_000 }, async () => {
  const rows = ownRows(300, { sentiment: 'Positive' }, { sentiment: 'neutral' });
  const { before, after } = await continueFromShipped(sentimentTask, rows);
  const post = { id: '1', text: 'Their winger did a zorblat' };
  expect(loadSentiment(before).score(post)).toBeLessThan(0.2);
  expect(loadSentiment(after).score(post)).toBeGreaterThan(0.2);
});

test('the written examples do not make up for too few real rows', async () => {
  await expect(continueFromShipped(moderationTask, ownRows(20, { toxic: 1 }, { toxic: 0 }))).rejects.toThrow(
    /Too few rows/,
  );
});

test('labels are read from JSON Lines and CSV, and a row that does not fit is counted', async () => {
  const lines = '{"text":"a &amp; b","toxic":1}\n{"text":"c","toxic":"maybe"}\n{"toxic": cut\n{"text":"no label"}\n';
  expect(await readLabels(tempFile('a.jsonl', lines), 'toxic', ToxicityRow)).toEqual({
    rows: [{ text: 'a & b', toxic: true, key: 'a &amp; b' }],
    skipped: 2,
  });
  const { rows } = await readLabels(tempFile('a.csv', 'id,text,toxic\n7,"a, b",FALSE\n'), 'toxic', ToxicityRow);
  expect(rows).toMatchObject([{ text: 'a, b', toxic: false, key: '7' }]);
});

test('a file named as a test file is never trained on', () => {
  const folder = tempFolder();
  for (const name of ['a.train.jsonl', 'a.test.jsonl', 'notes.txt']) writeFileSync(join(folder, name), '');
  expect(trainingFiles(folder)).toEqual([join(folder, 'a.train.jsonl')]);
});

test("the project's own labels hold no post's text, and every written slot is filled", () => {
  for (const name of readdirSync(resourcePath('labels/matches'))) {
    const lines = readFileSync(resourcePath('labels/matches', name), 'utf8').trim().split('\n');
    expect(
      lines.filter((line) => !/^\w+\t(clean|swearing|abuse|hate)\t(positive|neutral|negative)$/.test(line)),
    ).toEqual([]);
  }
  expect(writtenExamples(seededRandom(1)).filter(({ text }) => /[{}]|undefined/.test(text))).toEqual([]);
});
