import { TIER_NAMES } from '../../../shared/scores.ts';
import { readWordLists } from './word-lists.ts';

export interface BuiltInTerms {
  terms: { term: string; tier: number }[];
  innocent: string[];
}

let cached: BuiltInTerms | undefined;

export function builtInTerms(): BuiltInTerms {
  if (cached) return cached;
  const lists = readWordLists('terms.txt');
  const terms = TIER_NAMES.flatMap((name, tier) => lists.get(name)?.map((term) => ({ term, tier })) ?? []);
  return (cached = { terms, innocent: lists.get('innocent')! });
}
