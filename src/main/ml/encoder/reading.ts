import { emojiToName } from 'gemoji';
import { asDrawn } from '../../base/text/drawn.ts';
import { HASHTAG, MENTION, ownWords, splitName, withoutLinks } from '../../base/text/entities.ts';
import { tunedIdOf } from '../bert/merged-encoder.ts';
import { findEncoder } from '../bert/tuned-encoder.ts';

const EMOJI = /\p{Regional_Indicator}{2}|\p{Extended_Pictographic}/gu;
const RUN_OF_EMOJI =
  /(?:[\p{Regional_Indicator}\p{Extended_Pictographic}](?:\p{Emoji_Modifier}|\p{Default_Ignorable_Code_Point}|\s)*)+/gu;
const MOST_NAMES_A_RUN = 3;
/** A tag such as #MCIvNEW or #lfc, which would cost several tokens and say only that it is a tag. */
const CODE = /\p{Lu}{2}(?!\p{Ll}{2})|^#[^aeiou]+$/u;
const REPEATED_MARK = /([#@])(?: \1)+/g;

function namesOf(run: string): string {
  const names = run.match(EMOJI)?.flatMap((emoji) => emojiToName[emoji] ?? emojiToName[`${emoji}\ufe0f`] ?? []);
  return ` ~ ${[...new Set(names)].slice(0, MOST_NAMES_A_RUN).join(' ').replaceAll('_', ' ')} `;
}

/**
 * A post with its tags and emoji as words, which the vocabulary has: "@ref #WhatAGoal😂😂 #MCFC" is
 * "@ # What A Goal ~ joy #".
 */
export const wholePost = (text: string) =>
  withoutLinks(asDrawn(text))
    .replace(HASHTAG, (tag) => (CODE.test(tag) ? ' # ' : ` # ${splitName(tag)} `))
    .replace(MENTION, ' @ ')
    .replace(RUN_OF_EMOJI, namesOf)
    .replace(/\s+/g, ' ')
    .replace(REPEATED_MARK, '$1')
    .trim();

const readers = new Map<string, (text: string) => string>();

/** What an encoder is given of a post. One that was not tuned on tags and emoji gets the author's own words alone. */
export function readerOf(source: string) {
  if (!readers.has(source)) {
    const id = tunedIdOf(source);
    readers.set(source, id && findEncoder(id).manifest.readsWholePosts ? wholePost : ownWords);
  }
  return readers.get(source)!;
}
