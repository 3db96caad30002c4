import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { appRoot } from '../../../src/main/base/paths.ts';
import { loadSentiment } from '../../../src/main/stages/sentiment-model.ts';
import { moodOf } from '../../../src/shared/scores.ts';
import { shippedEncoder } from '../../support/encoder.ts';

const model = loadSentiment(join(appRoot, 'models/sentiment'));
const encoder = shippedEncoder({ processes: 1 });
afterAll(() => encoder.close());

describe.each(['fast', 'full'])('on the %s lane', (lane) => {
  async function moodIn(text) {
    const [embedding] = lane === 'full' ? await encoder.embed([text]) : [];
    return moodOf(model.score({ id: '1', text }, embedding));
  }

  test.each([
    ["He's killing it today", 'positive'],
    ['What a screamer from Saka', 'positive'],
    ['GET IN THERE!!!', 'positive'],
    ['Martinelli 😍🔥', 'positive'],
    ['Martinelli 😡🤦', 'negative'],
    ['Everton 😠', 'negative'],
    ['Absolute bottlers', 'negative'],
    ['That was not good at all', 'negative'],
    ['I could not be any prouder of these players', 'positive'],
    ['Never been happier to be a Gooner', 'positive'],
    ["Can't stop grinning after that win", 'positive'],
    ['Could not be more ashamed of this side', 'negative'],
    ['I am not proud of this side', 'negative'],
    ['Free kick to Newcastle after a foul by Partey', 'neutral'],
    ['Half time: Arsenal 0-0 Newcastle', 'neutral'],
  ])('"%s" is %s', async (text, mood) => expect(await moodIn(text)).toBe(mood));

  // A known failure: the encoder does not know the idiom, and pulls it to neutral.
  test('"We have bottled it again" is negative', { fails: lane === 'full' }, async () => {
    expect(await moodIn('We have bottled it again')).toBe('negative');
  });
});

test('any text scores from −1 to 1', async () => {
  await fc.assert(fc.property(fc.string({ unit: 'binary' }), (text) => Math.abs(model.score({ id: '1', text })) <= 1));
});
