import { createRequire } from 'node:module';
import { memoizeText } from '../../base/memoize.ts';

const REMEMBERED_WORDS = 50_000;
/** A shorter sound turns up in too many real names. */
const FEWEST_CONSONANTS = 3;
/** Vowels that pass for one another in quick speech. The unstressed one, ə, also passes for a short one. */
const VOWEL_GROUPS = new Map(
  Object.entries({
    Y: 'aɪ ɔɪ',
    A: 'eɪ æ ɑ a',
    O: 'ɔ aʊ oʊ o',
    W: 'u ʊ',
    J: 'i',
    I: 'ɪ',
    E: 'ɛ e',
    U: 'ʌ',
    ə: 'ə ɝ ɚ',
  }).flatMap(([group, vowels]) => vowels.split(' ').map((vowel) => [vowel, group] as const)),
);
const IPA_VOWEL = /aɪ|ɔɪ|eɪ|aʊ|oʊ|[æɑɔaouʊiɪɛeʌəɝɚ]/g;
const VOWEL = /[A-Zə]/g;
const LIKE_CONSONANTS: Record<string, string> = { ŋ: 'n', ɫ: 'l', z: 's', ɡ: 'g' };

interface Pronouncer {
  predict(word: string, language: string): string | null;
}

let pronouncer: Pronouncer | undefined;

/** How an English speaker would say a word in lower case, roughly: its consonants in IPA, and its vowels by group. */
const soundOf = memoizeText((word) => {
  // The package's ES module does not load in Node.
  pronouncer ??= new (createRequire(import.meta.url)('phonemize/en-g2p').EnglishG2P)() as Pronouncer;
  return (pronouncer.predict(word, 'en') ?? word)
    .replace(IPA_VOWEL, (vowel) => VOWEL_GROUPS.get(vowel)!)
    .replace(/[ŋɫzɡ]/g, (consonant) => LIKE_CONSONANTS[consonant]!)
    .replace(/[ˈˌːh ]|ɹ(?![A-Zə])/g, '');
}, REMEMBERED_WORDS);

/** Words said in one breath: a consonant that ends one and begins the next is heard once. */
const runTogether = (sounds: string) => sounds.replace(/kg/g, 'g').replace(/([^A-Zə])\1/g, '$1');

const passesFor = (heard: string, phone: string) => heard === phone || /^(?:ə[IEU]|[IEU]ə|IJ|JI)$/.test(heard + phone);

const consonantsOf = (sound: string) => sound.replace(VOWEL, '_');

/** Phrases, found by how they sound, wherever their words break. */
export class SoundIndex {
  readonly #byConsonants = new Map<string, string[]>();

  add(words: readonly string[]) {
    const sound = runTogether(words.map(soundOf).join(''));
    const key = consonantsOf(sound);
    if (key.replaceAll('_', '').length < FEWEST_CONSONANTS) return;
    this.#byConsonants.set(key, [...(this.#byConsonants.get(key) ?? []), sound]);
  }

  has(words: readonly string[]): boolean {
    const heard = runTogether(words.map(soundOf).join(''));
    const isAlike = (sound: string) => [...sound].every((phone, at) => passesFor(heard[at]!, phone));
    return this.#byConsonants.get(consonantsOf(heard))?.some(isAlike) ?? false;
  }
}
