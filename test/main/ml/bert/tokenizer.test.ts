import { dirname, join } from 'node:path';
import { AutoTokenizer } from '@huggingface/transformers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cacheFolder } from '../../../../src/main/base/paths.ts';
import { DESCRIPTION_FILES, modelFile } from '../../../../src/main/ml/bert/base-files.ts';
import { cutTo, readTokenizer } from '../../../../src/main/ml/bert/tokenizer.ts';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';

test('a text read word by word has the tokens that the library finds in the whole', async () => {
  const downloading = { downloadFolder: join(cacheFolder(), 'encoders') };
  const [config] = await Promise.all(DESCRIPTION_FILES.map((name) => modelFile(DEFAULT_ENCODER, [name], downloading)));
  const [tokenize, library] = [readTokenizer(dirname(config)), await AutoTokenizer.from_pretrained(dirname(config))];
  const word = fc.constantFrom('Agüero', 'GOOOAL', ' ', ' ', '\n', '\u00a0', '\u0301', "it's", '[SEP]', '进球', '5-1');
  const text = fc.string({ unit: fc.oneof(word, fc.string({ unit: 'grapheme', maxLength: 1 })), maxLength: 20 });

  await fc.assert(fc.property(text, (post) => void expect(tokenize(post)).toEqual(library.encode(post))));
});

test('a text that is cut keeps its closing token', () => {
  expect(cutTo([101, 1, 2, 3, 102], 4)).toEqual([101, 1, 2, 102]);
  expect(cutTo([101, 1, 2, 102], 4)).toEqual([101, 1, 2, 102]);
});
