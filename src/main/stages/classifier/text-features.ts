import { memoizeText } from '../../base/memoize.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { splitName, withoutLinks } from '../../base/text/entities.ts';
import { bucketOf, hashText } from '../../base/text/hashing.ts';
import { wordsOf } from '../../base/text/words.ts';
import { withPeopleMasked } from '../terms/people.ts';
import { closeUpDisguises, plainSpelling } from '../terms/spelling.ts';
import { type Kind, KINDS, lookUp } from './lexicon.ts';
import { withoutIdiomaticNegation } from './negation.ts';

export const NGRAM_BITS = 18;
const MEASURES = [
  'positive',
  'negative',
  'best',
  'worst',
  'negated',
  'words',
  'exclaims',
  'asks',
  'stretched',
  'ill of a group',
  'well of a group',
] as const;
export const CUES = [...KINDS, ...MEASURES];
export const FEATURES = [
  'words',
  'word pairs',
  'character 3- to 5-grams',
  'emoji',
  ...CUES.map((cue) => `cue: ${cue}`),
];
const CUE = Object.fromEntries(CUES.map((cue, index) => [cue, index])) as Record<(typeof CUES)[number], number>;

/** How far a negator reaches within its clause. */
const NEGATED_WORDS = 4;
const CLAUSE_END = /[.,;:!?\n]|(?=\bbut\b)/;
const EMOJI_COPIES = 3;
/** Keeps a very long text within the range that the heads trained on. */
const GREATEST_CUE = 8;
/** Seeds that keep one sort of feature's hashes apart from another's. */
const SEED = { character: 1, negated: 2, aboutGroup: 3 };
const KIND_HASHES = Object.fromEntries(KINDS.map((kind) => [kind, hashText(`<${kind}>`)])) as Record<Kind, number>;
const TAG_OR_MENTION = /[#@][\p{L}\p{N}_]+/gu;
const EMOTICON = /[:;]'?-?([)(])/g;
const EMOJI = /^\p{Extended_Pictographic}/u;
const STRETCHED = /([a-z])\1\1+/g;

/** A text as the classifiers see it. */
export interface TextFeatures {
  /** Buckets of hashed features: those of whole words, then those of their characters. */
  ngrams: number[];
  wordFeatures: number;
  /** By the order of CUES. */
  cues: number[];
  /** Where these are set, the encoder has read words that mislead: a name that is a slur, or "could not be prouder". */
  masksName: boolean;
  rewordsNegation: boolean;
}

/** Three stages read each post of a batch in turn. */
export const readPost = memoizeText(read, 512);

export function read(written: string): TextFeatures {
  const text = asDrawn(written);
  const opened = withoutLinks(text).replace(TAG_OR_MENTION, (tag) =>
    tag[0] === '@' ? ' user ' : ` ${splitName(tag)}`,
  );
  const masked = withPeopleMasked(opened);
  const plain = closeUpDisguises(plainSpelling(masked)).replace(EMOTICON, (_, mouth) => (mouth === ')' ? '🙂' : '🙁'));
  const squeezed = plain.replace(STRETCHED, '$1$1');
  const meant = withoutIdiomaticNegation(squeezed);
  const clauses = meant.split(CLAUSE_END).map(wordsOf);
  const ngrams: number[] = [];
  const cues: number[] = CUES.map(() => 0);
  const asserted = addWords(clauses, ngrams, cues);
  const wordFeatures = ngrams.length;
  for (const word of asserted) addCharacters(word, ngrams);

  if (cues[CUE.group]) {
    cues[CUE['ill of a group']] = cues[CUE.negative]! + cues[CUE.insult]! + cues[CUE.contempt]! + cues[CUE.violence]!;
    cues[CUE['well of a group']] = cues[CUE.positive]!;
  }
  cues[CUE.words] = clauses.reduce((sum, { length }) => sum + length, 0) / 8;
  cues[CUE.exclaims] = Number(text.includes('!'));
  cues[CUE.asks] = Number(opened.includes('?'));
  cues[CUE.stretched] = Number(squeezed.length < plain.length);
  for (let i = 0; i < cues.length; i++) cues[i] = Math.sqrt(Math.min(cues[i]!, GREATEST_CUE));
  return { ngrams, wordFeatures, cues, masksName: masked !== opened, rewordsNegation: meant !== squeezed };
}

export const hasKind = ({ cues }: TextFeatures, ...kinds: Kind[]) => kinds.some((kind) => cues[CUE[kind]]! > 0);

export const hasRudeWord = (features: TextFeatures) =>
  hasKind(features, 'swearing', 'slur', 'insult', 'jibe', 'contempt', 'violence');

export const hasNegativeWord = ({ cues }: TextFeatures) => cues[CUE.negative]! > 0;

const pair = (first: number, second: number) => Math.imul(first ^ (first >>> 15), 0x85ebca6b) ^ second;

/** Returns the words that count for themselves: in "I don't love it", "love" counts only as denied. */
function addWords(clauses: string[][], ngrams: number[], cues: number[]): string[] {
  const asserted: string[] = [];
  const words: string[] = [];
  const clauseStarts = new Set<number>();
  for (const clause of clauses) {
    clauseStarts.add(words.length);
    for (const word of clause) words.push(word);
  }
  const add = (hash: number) => ngrams.push(bucketOf(hash, NGRAM_BITS));
  const hashes = words.map((word) => hashText(word) | 0);
  // Each word, or its kind where it has one.
  const general = hashes.slice();
  let negatedUntil = -1;
  for (let i = 0, phraseEnd = 0; i < words.length; i++) {
    if (clauseStarts.has(i)) negatedUntil = -1;
    const negated = i <= negatedUntil;
    const found = i < phraseEnd ? undefined : lookUp(words, i);
    if (found) {
      const { kind, valence } = found.entry;
      phraseEnd = found.to;
      if (kind) {
        cues[CUE[kind]]!++;
        general.fill(KIND_HASHES[kind] | 0, i, phraseEnd);
        add(KIND_HASHES[kind]);
      }
      if (kind === 'negator') negatedUntil = phraseEnd - 1 + NEGATED_WORDS;
      else if (valence) addValence(cues, valence / 2, negated);
    }
    if (negated) add(pair(SEED.negated, general[i]!));
    if (negated && found?.entry.valence && !found.entry.kind) {
      add(pair(SEED.negated, Math.sign(found.entry.valence)));
      continue;
    }
    asserted.push(words[i]!);
    add(hashes[i]!);
    add(pair(i > 0 ? hashes[i - 1]! : 0, hashes[i]!));
    if (i > 0 && (general[i] !== hashes[i] || general[i - 1] !== hashes[i - 1]))
      add(pair(general[i - 1]!, general[i]!));
  }
  // "Vermin" weighs more beside any group's name, and a name alone should weigh nothing.
  if (cues[CUE.group]) for (const hash of general) add(pair(SEED.aboutGroup, hash));
  return asserted;
}

function addValence(cues: number[], valence: number, negated: boolean) {
  if (negated) cues[CUE.negated]!++;
  const felt = negated ? valence * -0.7 : valence;
  const [sum, peak] = felt > 0 ? [CUE.positive, CUE.best] : [CUE.negative, CUE.worst];
  cues[sum]! += Math.abs(felt);
  cues[peak] = Math.max(cues[peak]!, Math.abs(felt));
}

function addCharacters(word: string, ngrams: number[]) {
  // An emoji has no letters, so it is repeated to weigh as much as a word and its n-grams.
  if (EMOJI.test(word)) {
    for (let copy = 0; copy < EMOJI_COPIES; copy++) ngrams.push(bucketOf(hashText(word), NGRAM_BITS));
  }
  if (word.length < 3) return;
  const padded = ` ${word} `;
  for (let from = 0; from + 3 <= padded.length; from++) {
    let hash = hashText(padded, from, from + 2, SEED.character);
    for (let at = from + 2, end = Math.min(from + 5, padded.length); at < end; at++) {
      ngrams.push(bucketOf((hash = hashText(padded, at, at + 1, hash)), NGRAM_BITS));
    }
  }
}
