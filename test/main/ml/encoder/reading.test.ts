import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownWords } from '../../../../src/main/base/text/entities.ts';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';
import { readerOf, wholePost } from '../../../../src/main/ml/encoder/reading.ts';

test.each([
  ['goal😂😂😂', 'goal ~ joy'],
  ['he is done 💀 🔥💀', 'he is done ~ skull fire'],
  ['👏🏽 well played ❤️', '~ clap well played ~ heart'],
  ['#WhatAGoal from #Saka https://example.com/1', '# What A Goal from # Saka'],
  ['@one @two not again #ARSvNEW #AFC #lfc', '@ not again #'],
])('%s is read as %s', (post, read) => expect(wholePost(post)).toBe(read));

test('an encoder that was not tuned on tags and emoji reads own words alone', () => {
  expect(readerOf(DEFAULT_ENCODER)('@one not again #WhatAGoal')).toBe('not again');
});

test('the base can be given a post already read, and leaves nothing of it out', async () => {
  const part = fc.constantFrom('goal', ' ', '#', '@', '#AFC', '#ComeOn', '@fan', '😂', '🇧🇷', '!', '_', '9');
  const isKept = (parts) => ownWords(wholePost(parts.join(' '))) === wholePost(parts.join(' '));
  await fc.assert(fc.property(fc.array(part), isKept), { seed: 1 });
});
