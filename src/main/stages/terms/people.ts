import { fold } from '../../base/text/words.ts';
import { builtInTerms } from './built-in-terms.ts';

/** A neutral name, which replaces a masked one without moving any model's score. */
const STAND_IN = { given: 'Sam', surname: 'Walsh' };
const WORD = /\p{L}+/gu;
/** "Dykes scores" can only be one person, since the plural would be "score". */
const SINGULAR_AFTER =
  /^(?:['’]s?\s(?:header|goal|shot|cross|touch|finish|first|second)\b|\s\(?\d{1,3}['’]|\s(?:(?:just|really|never|always|still|now)\s)?(?:is|isn['’]t|was|wasn['’]t|has|hasn['’]t|does|doesn['’]t|scores|heads|shoots|misses|wins|makes|gets|looks|needs|deserves|comes|goes|starts|equalises|nods|taps|fires|puts|holds|runs|takes|plays|replaces|flicks|hits)\b)/i;
const PLAY_BEFORE =
  /\b(?:(?:goal|header|cross|ball|pass|finish|assist|run|shot|flick|touch|chance|miss|foul|penalty|card)\s(?:by|from|for|to|on)|(?:bring|brings|bringing)\son)\s$/i;
/** No person's name follows these: "a bunch of Dykes is", "those Dykes". */
const GROUP_BEFORE =
  /\b(?:an?|the|th[eo]se|them|of|all|some|no|you|bloody|dirty|filthy|stupid|ugly|fat|hate|hating)\s+$/i;
const PLURAL_AFTER = /^\s(?:are|aren['’]t|were|have|who|and their|like)\b/i;

let cached: { fullNames: Set<string>; surnames: Set<string>; mayName: RegExp } | undefined;

function people() {
  if (cached) return cached;
  const { people: names, terms } = builtInTerms();
  const listed = new Set(terms.map(({ term }) => term));
  const words = new Set(names.flatMap((name) => name.split(' ')).filter((word) => listed.has(word)));
  // In the singular, grammar cannot tell a name from a slur.
  const surnames = new Set([...words].filter((word) => word.endsWith('s')));
  return (cached = { fullNames: new Set(names), surnames, mayName: new RegExp([...words].join('|'), 'i') });
}

/** Replaces a name that is also a term wherever it plainly names one person. Any other use of the word stays. */
export function withPeopleMasked(text: string): string {
  const { fullNames, surnames, mayName } = people();
  if (!mayName.test(text)) return text;
  const words = [...text.matchAll(WORD)];
  const isFullName = (first?: RegExpExecArray, last?: RegExpExecArray) =>
    first && last && fullNames.has(fold(text.slice(first.index, last.index + last[0].length)));
  let at = -1;
  return text.replace(WORD, (word, from: number) => {
    at++;
    if (isFullName(words[at - 1], words[at])) return STAND_IN.surname;
    if (isFullName(words[at], words[at + 1])) return STAND_IN.given;
    if (!/^\p{Lu}/u.test(word) || !surnames.has(fold(word))) return word;
    const [before, after] = [text.slice(Math.max(0, from - 30), from), text.slice(from + word.length, from + 60)];
    if (GROUP_BEFORE.test(before) || PLURAL_AFTER.test(after)) return word;
    return SINGULAR_AFTER.test(after) || PLAY_BEFORE.test(before) ? STAND_IN.surname : word;
  });
}
