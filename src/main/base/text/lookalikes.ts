import { confusablesMap } from 'confusables';
import skeletonOf from 'unhomoglyph';

const WORD = /[\p{L}\p{M}\p{N}\p{Alphabetic}\u20a0-\u20cf\u249c-\u24b5\uff01-\uff5e\u{1f110}-\u{1f129}]+/gu;
const NOT_ASCII = /[^ -~]/gu;
const NOT_BASIC_LATIN = /[^ -\u017f]/;
const ASCII_LETTER = /^[a-z]$/i;
/** Scripts that posts are really written in. Their letters pass for Latin only where the whole word does. */
const EVERYDAY_SCRIPT =
  /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Hebrew}\p{scx=Arabic}\u0900-\u109f\p{sc=Ethiopic}\p{sc=Khmer}\p{sc=Hangul}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Bopomofo}]/u;
/** Standing alone, these are symbols and not styled letters: 🅰️, ℹ️, ₦. */
const LONE_SIGN = /^[\p{Extended_Pictographic}\p{Sc}][\p{M}\d]*$/u;
/** Where the alphabets that NFKC leaves alone begin: negative circled, negative squared, regional indicators. */
const UNDECOMPOSED_ALPHABETS = [0x1f150, 0x1f170, 0x1f1e6];

const twins = new Map<string, string>();

/** The ASCII character that another is drawn like, or else itself. */
export function twinOf(character: string): string {
  let twin = twins.get(character);
  if (twin === undefined) {
    twin = findTwin(character) ?? character;
    if (character.length === 1 || twin !== character) twins.set(character, twin);
  }
  return twin;
}

function findTwin(character: string): string | undefined {
  const isAccented = ASCII_LETTER.test(character.normalize('NFD')[0]!);
  if (!NOT_BASIC_LATIN.test(character) || isAccented || /[€\p{M}]/u.test(character)) return undefined;
  const code = character.codePointAt(0)!;
  const alphabet = UNDECOMPOSED_ALPHABETS.find((first) => code >= first && code < first + 26);
  if (alphabet) return String.fromCharCode(65 + code - alphabet);
  const unstyled = character.normalize('NFKC').replace(/^\(([a-z])\)$/i, '$1');
  if (/^[!-~]$/.test(unstyled)) return unstyled;
  return /[\p{L}\p{Sc}]/u.test(character) ? confusableOf(unstyled) : undefined;
}

/** By Unicode's confusables (UTS #39), then by the looser likenesses that "fancy text" generators use. */
function confusableOf(letter: string): string | undefined {
  const skeleton = skeletonOf(letter).replace(/\p{M}/gu, '').replace(/^rn$/, 'm');
  const loose = EVERYDAY_SCRIPT.test(skeleton) ? [] : [confusablesMap.get(skeleton), confusablesMap.get(letter)];
  const twin = [skeleton, ...loose].find((candidate) => ASCII_LETTER.test(candidate ?? ''));
  if (/\p{Ll}/u.test(letter)) return twin?.toLowerCase();
  // The table makes every upright stroke an l.
  return skeleton === 'l' ? 'I' : twin;
}

const twinsOf = (word: string) => word.replace(NOT_ASCII, twinOf);
const isForeign = (word: string) => NOT_BASIC_LATIN.test(word) && EVERYDAY_SCRIPT.test(twinsOf(word));
const isInOneScript = (word: string) => !/[a-z]/i.test(twinsOf(word.replace(NOT_ASCII, unlessEveryday)));
const unlessEveryday = (character: string) => (EVERYDAY_SCRIPT.test(character) ? '' : character);
const twinUnlessEveryday = (character: string) => (EVERYDAY_SCRIPT.test(character) ? character : twinOf(character));

/** Styled and lookalike letters made Latin. Words that are really Russian, Greek or Arabic stay as they are. */
export function withLatinLetters(text: string): string {
  // Beside plainly Russian words, "сор" is Russian too.
  const hasForeignWords = text.match(WORD)?.some(isForeign);
  return text.replace(WORD, (word) => {
    if (!NOT_BASIC_LATIN.test(word) || LONE_SIGN.test(word) || (hasForeignWords && isInOneScript(word))) return word;
    return isForeign(word) ? word.replace(NOT_ASCII, twinUnlessEveryday) : twinsOf(word);
  });
}
