import { expect, onTestFinished, test } from 'vitest';
import { EncoderPool } from '../../../../src/main/ml/encoder/encoder-pool.ts';
import { project } from '../../../../src/main/ml/encoder/projection.ts';
import { shippedFolder } from '../../../../src/main/ml/model-files/catalogue.ts';
import { readModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { Classifier, servedClassifier } from '../../../../src/main/stages/classifier/classifier.ts';
import { read } from '../../../../src/main/stages/classifier/text-features.ts';
import { loadEngagement, networkFrom } from '../../../../src/main/stages/engagement/engagement-model.ts';
import { appraise } from '../../../support/appraise.ts';

const TEXTS = ['What a goal', 'The referee is a disgrace', 'Season ticket holder since 1998'];
const near = (values) => [...values].map((value) => expect.closeTo(value, 4));

function startPool() {
  const pool = new EncoderPool({
    provider: 'cpu',
    source: readModel(shippedFolder('sentiment')).manifest.encoder.source,
  });
  onTestFinished(() => pool.close());
  return pool;
}

test('a model scores the same with its projection split off', async () => {
  const [, text, bio] = await startPool().embed(TEXTS);
  const [stored, features] = [readModel(shippedFolder('moderation')), read(TEXTS[1])];
  const whole = Classifier.from(stored).classify(features, text);
  expect([...servedClassifier(stored).classify(features, text)]).toEqual(near(whole));

  const folder = shippedFolder('engagement');
  const post = { id: '1', text: TEXTS[1], author: { bio: TEXTS[2], followers: 90_000 } };
  const expected = networkFrom(readModel(folder)).appraise([{ post, embeddings: { text, bio } }])[0];
  const { worth, engagement } = appraise(loadEngagement(folder), post, undefined, { text, bio });
  expect([worth, engagement]).toEqual(near([expected.worth, expected.engagement]));
});

test('the encoder projects a text as the core would, and the same in any batch', async () => {
  const pool = startPool();
  const { projections } = loadEngagement(shippedFolder('engagement'));
  const [, whole] = await pool.embed(TEXTS);
  const [, among] = await pool.project(TEXTS, projections);
  const [alone] = await pool.project([TEXTS[1]], projections);
  expect(among.products.size).toBe(projections.length);
  for (const projection of projections) {
    expect([...project(among, projection)]).toEqual(near(project(whole, projection)));
    expect(project(alone, projection)).toEqual(project(among, projection));
  }
});

test('a projection of another size is refused, with both sizes', async () => {
  const projection = { shape: [1, 10], data: new Float32Array(10) };
  const [encoded] = await startPool().project(TEXTS, [projection]);
  expect(() => project(encoded, projection)).toThrow(/takes 10 values, but the encoder gives \d+/);
});
