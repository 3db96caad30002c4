import type { Match } from '../../../../shared/match.ts';
import { fold } from '../../../base/text/words.ts';
import { searchTerms } from '../match-terms.ts';

/** Reposts and other languages would be paid for, and then held. */
const FILTERS = ' -is:retweet lang:en';

export const RULE_CHARS = 1024;
export const RECENT_QUERY_CHARS = 512;

/** A term is never an operator: anything but one plain word or tag goes in quotes, and loses its own. */
function literal(term: string): string {
  if (/^[#@]?[\p{L}\p{N}_]+$/u.test(term) && !/^(?:or|and)$/i.test(term)) return term;
  return `"${term.replace(/["“”\\\s\p{Cc}]+/gu, ' ').trim()}"`;
}

/** On the stream, an accented word matches only its own spelling. */
const spellings = (term: string) => (fold(term) === term.toLowerCase() ? [term] : [term, fold(term)]);

/** A match as X's rules or search queries. Each group of terms has its own, so that one bad term costs the least. */
export function queriesFor(match: Match, maxChars: number): string[] {
  const queryOf = (terms: string[]) => `(${terms.join(' OR ')})${FILTERS}`;
  return searchTerms(match).flatMap((group) => {
    const packs: string[][] = [];
    for (const term of group.flatMap(spellings).map(literal)) {
      const pack = packs.at(-1);
      if (pack && queryOf([...pack, term]).length <= maxChars) pack.push(term);
      else packs.push([term]);
    }
    return packs.map(queryOf);
  });
}
