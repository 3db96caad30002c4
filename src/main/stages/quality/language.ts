import { asDrawn } from '../../base/text/drawn.ts';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { ownWords } from '../../base/text/entities.ts';
import { wordHashes } from './word-hashes.ts';

const wordSet = (words: string) => new Set(wordHashes(words));

/** Common in English, and in no other language that a football stream carries. */
const ENGLISH = wordSet(`the and you that this with what are have has had not but from they his him our your their
  just about been were would should could can get got going come out off how why who when there here now it its of
  if she very more some than then them does did doing don didn isn game goal goals team today good great well
  first second half time win scores scored playing player again back love yes only one two up at by my we for is
  was will all new like really never still what's please right need watch wow`);

/** The small words of Spanish, Portuguese, French, Italian, German, Dutch, Turkish, Indonesian and Swahili. */
const FOREIGN = wordSet(`el los las del que por para con una pero muy como esta este hoy ya y en de se un al partido
  gana goles nao uma com mais muito jogo pra foi sem em um les des est pas une qui pour sur dans avec et il je ce du
  mais tres che di della sono non und der das ist nicht ein eine auf mit zu het een niet voor bir ve bu icin cok
  yang dan ini itu dari untuk dengan ada tak tidak udah lagi aja babak menit ke kwa na wa`);

const OTHER_SCRIPT = /[\u0370-\u1dff\u3040-\ud7ff]/g;
const LATIN = /[a-z]/gi;
/** Names, shouts and short words say nothing of a language. */
const TELLING_WORD = /(?<![\p{L}'’])\p{Ll}{2,}/gu;
/** In lower case, since names keep their accents in English. Agüero's ü and Sané's é are left out for the same reason. */
const ACCENTED_WORD = /(?<!\p{L})\p{Ll}*?[àâãąçèêęğıłńóôõşśùûżź]\p{L}*|[¡¿İ]/gu;
const ACCENTED_LETTER = /[àâãąçèêęğıłńóôõşśùûżź¡¿İ]/g;
const LEAST_TELLING_WORDS = 4;
const MAX_TEXT = 600;

interface Detector {
  detect(text: string): { language: string; isReliable(): boolean; getScores(): Record<string, number> };
}

let detector: Detector | undefined;

/** Loaded synchronously, on first use. The package exports only for `import`, so `require` is given a path. */
function loadDetector(): Detector {
  return createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld;
}

/** Whether a text is foreign, where its script and its commonest words settle the matter. */
export function isPlainlyForeign(whole: string): boolean | undefined {
  const text = asDrawn(whole).slice(0, MAX_TEXT);
  let [english, foreign] = [0, 0];
  for (const word of wordHashes(text)) {
    if (ENGLISH.has(word)) english++;
    else if (FOREIGN.has(word)) foreign++;
  }
  if (english >= 2 && english >= foreign) return false;
  if (foreign >= 3 + english) return true;

  const words = ownWords(text);
  const count = (pattern: RegExp) => words.match(pattern)?.length ?? 0;
  const otherLetters = count(OTHER_SCRIPT);
  if (otherLetters >= 4 && otherLetters * 2 > count(LATIN)) return true;
  if (english > foreign) return false;
  if (english === 0 && count(ACCENTED_WORD) > 0 && (foreign >= 2 || count(ACCENTED_LETTER) >= 2)) return true;
  return tellingWords(words).length + foreign < LEAST_TELLING_WORDS ? false : undefined;
}

const tellingWords = (words: string) => words.match(TELLING_WORD)?.filter((word) => !/(.)\1\1/.test(word)) ?? [];

function isForeignByNgrams(text: string): boolean {
  detector ??= loadDetector();
  const result = detector.detect(tellingWords(ownWords(asDrawn(text).slice(0, MAX_TEXT))).join(' '));
  const scores = result.getScores();
  return result.language !== 'en' && result.isReliable() && (scores.en ?? 0) < 0.8 * scores[result.language]!;
}

/** True only when a text is confidently not English. */
export const isForeignText = (text: string): boolean => isPlainlyForeign(text) ?? isForeignByNgrams(text);
