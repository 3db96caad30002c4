import { fold } from '../../base/text/words.ts';

const NOT_ASCII = /[^ -~]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{M}\p{Emoji_Modifier}]/gu;
/** Cyrillic, Greek and small-capital letters that pass for Latin ones. */
const LOOKALIKES = new Map(
  Object.entries({
    a: 'аαᴀ', b: 'вʙ', c: 'сςᴄ¢', d: 'ԁᴅ', e: 'еεᴇ€', f: 'ƒꜰғ', g: 'ɡɢ', h: 'нһʜ', i: 'іιɪ¡', j: 'јᴊ', k: 'кκᴋ',
    l: 'ʟ', m: 'мᴍ', n: 'пηɴ', o: 'оοᴏ', p: 'рρᴘ', r: 'гʀ', s: 'ѕꜱ', t: 'тτᴛ', u: 'υμцᴜ', w: 'ωᴡ', x: 'хχ', y: 'уʏ',
  }).flatMap(([latin, others]) => [...others].map((other) => [other, latin] as const)),
); // prettier-ignore
const LOOKALIKE = new RegExp(`[${[...LOOKALIKES.keys()].join('')}]`, 'g');
const BOXED_LETTER = /[\u{1f150}-\u{1f169}\u{1f170}-\u{1f189}]/gu;
const SPELT_OUT = /(?<![a-z\d'])[a-z]([ .\-_*/,]{1,3})[a-z](?:\1[a-z](?![a-z\d']))+/g;
const DIGIT_AS_LETTER = /(?<=[a-z])[01345]{1,2}(?=[a-z]{2})|(?<=[a-z]{2})[01345]{1,2}(?=[a-z])/g;
const SYMBOLS = /[*#$%&@!]{2,}/g;
const WORD_BREAK = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|_|(?<=\p{L}{4})\d+$/gu;

/** Folded, with invisible characters dropped and lookalike letters made Latin. */
export function plainSpelling(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return fold(text)
    .replace(INVISIBLE, '')
    .replace(LOOKALIKE, (letter) => LOOKALIKES.get(letter)!)
    .replace(BOXED_LETTER, (boxed) => String.fromCharCode(97 + ((boxed.codePointAt(0)! - 0x1f150) % 32)));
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

/** Splits a tag or a handle wherever its writer marked a new word: "#ComeOn_City99" gives "Come On City". */
export const splitName = (name: string) => name.replace(/^[#@]/, '').replace(WORD_BREAK, ' ');
