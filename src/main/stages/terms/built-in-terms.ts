import { TIER_NAMES } from '../../../shared/scores.ts';
import { readWordLists } from './word-lists.ts';

export interface BuiltInTerms {
  /** `isEnglish` is false for other languages and for respellings. */
  terms: { term: string; tier: number; isEnglish: boolean }[];
  innocent: string[];
}

const CHOICE = /\(([^()]*)\)/;

let cached: BuiltInTerms | undefined;

export function builtInTerms(): BuiltInTerms {
  if (cached) return cached;
  const lists = readWordLists('terms.txt');
  const terms = [...lists].flatMap(([heading, entries]) => {
    const [name, group] = heading.split(': ');
    const tier = TIER_NAMES.findIndex((known) => known === name);
    return tier < 0 ? [] : entries.flatMap(spellingsOf).map((term) => ({ term, tier, isEnglish: !group }));
  });
  return (cached = { terms, innocent: lists.get('innocent')! });
}

/** "idiot(a|as)" gives "idiota" and "idiotas". */
function spellingsOf(entry: string): string[] {
  const choices = CHOICE.exec(entry)?.[1]!.split('|');
  return choices?.flatMap((choice) => spellingsOf(entry.replace(CHOICE, choice))) ?? [entry];
}
