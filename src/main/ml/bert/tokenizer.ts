import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { memoizeText } from '../../base/memoize.ts';
import type { Base } from './base.ts';

const REMEMBERED_WORDS = 30_000;
/** A longer one is rare, and as a slice it would keep its whole text in memory. */
const LONGEST_WORD = 12;

export type Tokenize = (text: string) => number[];

/** The tokenizer in a model's folder. */
export function readTokenizer(folder: string): Tokenize {
  const [description, config] = ['tokenizer.json', 'tokenizer_config.json'].map((name) =>
    JSON.parse(readFileSync(join(folder, name), 'utf8')),
  );
  const tokenizer = new Tokenizer(description, config);
  const frame = tokenizer.encode('').ids;
  const endsTokensAtSpaces =
    description.pre_tokenizer?.type === 'BertPreTokenizer' &&
    !tokenizer
      .get_added_tokens_decoder()
      .values()
      .some(({ content }) => content.includes(' '));
  if (!endsTokensAtSpaces || frame.length !== 2) return (text) => tokenizer.encode(text).ids;

  const split = (word: string) => tokenizer.encode(word, { add_special_tokens: false }).ids;
  // A crowd uses few words.
  const splitOnce = memoizeText(split, REMEMBERED_WORDS);
  return (text) => {
    const ids = [frame[0]!];
    for (const word of text.split(' '))
      for (const id of (word.length > LONGEST_WORD ? split : splitOnce)(word)) ids.push(id);
    ids.push(frame[1]!);
    return ids;
  };
}

/** The closing token stays, as the model was trained to see it. */
export const cutTo = (ids: number[], most: number) =>
  ids.length > most ? ids.toSpliced(most - 1, ids.length - most) : ids;

/** Turns a text into no more ids than the base has positions for. */
export function openTokenizer({ folder, bert }: Base, maxTokens: number): Tokenize {
  const tokenize = readTokenizer(folder);
  const most = Math.min(maxTokens, bert.positions.shape[0]!);
  return (text) => cutTo(tokenize(text), most);
}
