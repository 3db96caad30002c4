import { twinOf } from '../../base/text/lookalikes.ts';
import { fold } from '../../base/text/words.ts';

const NOT_ASCII = /[^ -~]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{M}\p{Emoji_Modifier}]/gu;
/** Letters and signs that `asDrawn` leaves, since they have honest uses, but which can still spell a word. */
const LOOKALIKES = new Map(
  Object.entries({
    a: 'аα', b: 'в', c: 'сς¢', d: 'ԁ', e: 'еε€', f: 'ғ', h: 'нһ', i: 'іι¡', j: 'ј', k: 'кκ', m: 'м', n: 'пη', o: 'оο',
    p: 'рρ', r: 'г', s: 'ѕ', t: 'тτ', u: 'υμц', w: 'ω', x: 'хχ', y: 'у',
  }).flatMap(([latin, others]) => [...others].map((other) => [other, latin] as const)),
); // prettier-ignore
const LOOKALIKE = new RegExp(`[${[...LOOKALIKES.keys()].join('')}]`, 'g');
const BOXED_LETTER = /[🅰🅱🅾🅿]/gu;
const SPELT_OUT = /(?<![a-z\d'])[a-z]([ .\-_*/,]{1,3})[a-z](?:\1[a-z](?![a-z\d']))+/g;
const DIGIT_AS_LETTER = /(?<=[a-z])[01345]{1,2}(?=[a-z]{2})|(?<=[a-z]{2})[01345]{1,2}(?=[a-z])/g;
const SYMBOLS = /[*#$%&@!]{2,}/g;

/** Folded, with invisible characters dropped and lookalike letters made Latin. */
export function plainSpelling(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return fold(text)
    .replace(INVISIBLE, '')
    .replace(LOOKALIKE, (letter) => LOOKALIKES.get(letter)!)
    .replace(BOXED_LETTER, (boxed) => twinOf(boxed).toLowerCase());
}

/** Comic-strip symbols become plain masks: "f#$k" gives "f**k". */
export function withPlainMasks(text: string): string {
  return text.replace(SYMBOLS, (run) => (/^[!$]+[#@]?$/.test(run) ? run : '*'.repeat(run.length)));
}

/** Runs of single letters in plainly spelt text, closed up: "w o w" gives "wow". */
export function speltOutWords(plain: string): string[] {
  return plain.match(SPELT_OUT)?.map(lettersOf) ?? [];
}

export const lettersOf = (plain: string) => plain.replace(/[^a-z]/g, '');

/** One likely reading of plainly spelt text: "h4te" and "h a t e" give "hate". */
export function closeUpDisguises(plain: string): string {
  return plain
    .replace(SPELT_OUT, lettersOf)
    .replace(DIGIT_AS_LETTER, (digits) => digits.replace(/./g, (digit) => 'oi eas'[Number(digit)]!));
}
