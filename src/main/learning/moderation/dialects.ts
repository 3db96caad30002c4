import type { Random } from '../../base/random.ts';
import type { Example } from '../classifier/example.ts';

// Rough signs of two dialects that moderators trained on the public sets are known to hold too often.
export const AFRICAN_AMERICAN_ENGLISH = /\b(?:ain'?t|finna|tryna|imma|y'?all|bruh|gon|yo|dat|dem|lil|homie)\b/i;
export const NIGERIAN_PIDGIN = /\b(?:dey|abeg|wetin|sabi|wahala|shey|sef|pikin|comot|oya|omo|no fit)\b/i;

export const isInDialect = (text: string) => AFRICAN_AMERICAN_ENGLISH.test(text) || NIGERIAN_PIDGIN.test(text);

const RESPELLINGS: [RegExp, string][] = [
  [/\b(?:isn'?t|aren'?t|is not|are not|haven'?t|hasn'?t)\b/gi, "ain't"],
  [/\b(?:i'?m going to|i'?ll|i will)\b/gi, 'imma'],
  [/\babout to\b/gi, 'finna'],
  [/\b(?:going to|gonna)\b/gi, 'gon'],
  [/\btrying to\b/gi, 'tryna'],
  [/\b(?:you all|you guys|everyone|everybody)\b/gi, "y'all"],
  [/\byour\b/gi, 'yo'],
  [/\bthat\b/gi, 'dat'],
  [/\b(?:them|those)\b/gi, 'dem'],
  [/\blittle\b/gi, 'lil'],
  [/\b(?:mate|friend|buddy)\b/gi, 'homie'],
  [/\b(?:man|dude|bro|wow)\b/gi, 'bruh'],
];
const SHARE_RESPELT = 0.25;

/**
 * Some of the rows again, with the words of African American English. In the public sets nine in ten rows with such a
 * word are toxic, so a model takes the dialect for the offence.
 */
export function inDialect(examples: Example[], random: Random): Example[] {
  return examples.flatMap((row) => {
    const text = RESPELLINGS.reduce((respelt, [standard, dialect]) => respelt.replace(standard, dialect), row.text);
    return text !== row.text && random() < SHARE_RESPELT ? [{ ...row, text }] : [];
  });
}
