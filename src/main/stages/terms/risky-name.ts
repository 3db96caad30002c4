import type { Author } from '../../../shared/post.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { splitName } from '../../base/text/entities.ts';
import { builtInTerms } from './built-in-terms.ts';
import { nameLists } from './real-names.ts';
import { SoundIndex } from './sounds.ts';
import { closeUpDisguises, lettersOf, plainSpelling } from './spelling.ts';

/** 14 and 88 are also shirts and years of birth, so neither counts alone. */
const NUMBER_CODE =
  /(?<!\d)14[\W_]?88(?!\d)|14[\W_]?words|(?<![a-z\d])(?:(?:hh|ss|heil|sieg|reich)[\W_]?88|(?:c|combat)[\W_]?18|6mwe)(?!\d)|⚡\W?⚡\W*88|ᛋᛋ|ϟϟ|\(\(\(.+\)\)\)/;
/** The stray letters of a generated handle, such as u48f369f8c3, make no words. */
const SERIAL_NUMBER = /(?=[a-f]*\d)[\da-f]{9,}/g;
/** No listed phrase is longer, and the words of a longer name are not worth the time. */
const MOST_WORDS = { phrase: 4, name: 8 };

/**
 * True if an author's display name or handle should not be read out: it sounds rude ("Mike Hunt"), holds an extremist
 * code or slogan (`tom_1488`), or is a notorious person's. False for real names that only look so ("Phuc Nguyen"), and
 * for no author. A name that is spelt with a listed term is left to the term list, which holds it as `swearing`.
 * The first name of two words loads the pronunciations, which takes about a third of a second.
 */
export function isRiskyName(author: Pick<Author, 'name' | 'handle'> | undefined): boolean {
  return [author?.name, author?.handle].some((name) => name && isRisky(asDrawn(name)));
}

function isRisky(name: string): boolean {
  if (NUMBER_CODE.test(plainSpelling(name))) return true;
  const { spelt, insideWords } = (spellings ??= riskySpellings());
  const undisguised = name
    .replace(SERIAL_NUMBER, ' ')
    .replace(/[A-Za-z\d]+/g, (word) => (/\d[a-z]/.test(word) ? closeUpDisguises(word.toLowerCase()) : word));
  const words =
    plainSpelling(splitName(undisguised))
      .match(/[a-z]+/g)
      ?.slice(0, MOST_WORDS.name) ?? [];
  const letters = words.join('');
  if (insideWords.some((part) => letters.includes(part))) return true;
  return runsOf(words).some((run) => {
    const joined = run.join('');
    return (
      spelt.has(joined) ||
      spelt.has(joined.replace(/s$/, '')) ||
      (run.length > 1 && !run.some(isInitials) && (sounds ??= riskySounds()).has(run))
    );
  });
}

/** They are read letter by letter, as in "fc". */
const isInitials = (word: string) => /^[^aeiouy]{2,}$/.test(word);

const runsOf = (words: string[]) =>
  words.flatMap((_, from) =>
    words.slice(from, from + MOST_WORDS.phrase).map((__, more) => words.slice(from, from + more + 1)),
  );

let spellings: ReturnType<typeof riskySpellings> | undefined;
let sounds: SoundIndex | undefined;

const list = (name: string) => nameLists().get(name)!;

function riskySpellings() {
  const listed = ['pranks', 'notorious', 'extremist'].flatMap(list);
  return {
    spelt: new Set(listed.map(lettersOf)),
    insideWords: listed.filter((phrase) => phrase.startsWith('*')).map(lettersOf),
  };
}

function riskySounds() {
  const terms = builtInTerms()
    .terms.filter(({ isEnglish }) => isEnglish)
    .map(({ term }) => term.replaceAll('*', ''));
  const sounded = new SoundIndex();
  for (const phrase of [...list('pranks'), ...list('sayings'), ...terms.filter((term) => /^[a-z ]{5,}$/.test(term))]) {
    if (/[aeiou]/.test(phrase)) sounded.add(phrase.split(' '));
  }
  for (const leadIn of list('lead-ins')) {
    for (const part of list('after a lead-in')) sounded.add(`${leadIn} ${part}`.split(' '));
  }
  return sounded;
}
