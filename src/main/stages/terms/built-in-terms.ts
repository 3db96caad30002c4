import { TIER_NAMES } from '../../../shared/scores.ts';
import { readWordLists } from './word-lists.ts';

export interface BuiltInTerms {
  /** `isEnglish` is false for other languages and for respellings. */
  terms: { term: string; tier: number; isEnglish: boolean }[];
  innocent: string[];
  people: string[];
}

const CHOICE = /\(([^()]*)\)/;

let cached: BuiltInTerms | undefined;

export function builtInTerms(): BuiltInTerms {
  if (cached) return cached;
  const lists = readWordLists('terms.txt');
  const listed = [...lists].flatMap(([heading, entries]) => {
    const [name, group] = heading.split(': ');
    const tier = TIER_NAMES.findIndex((known) => known === name);
    return tier < 0 ? [] : entries.flatMap(spellingsOf).map((term) => ({ term, tier, isEnglish: !group }));
  });
  // A respelling may turn out to be a word that is already listed.
  const terms = [...Map.groupBy(listed, ({ term }) => term).values()].map(([first]) => first!);
  return (cached = { terms, innocent: lists.get('innocent')!, people: lists.get('people')! });
}

/** "idiot(a|as)" gives "idiota" and "idiotas". */
function spellingsOf(entry: string): string[] {
  const choices = CHOICE.exec(entry)?.[1]!.split('|');
  return choices?.flatMap((choice) => spellingsOf(entry.replace(CHOICE, choice))) ?? [entry];
}
