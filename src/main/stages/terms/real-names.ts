import { plainSpelling } from './spelling.ts';
import { readWordLists } from './word-lists.ts';

/** Two to five words, with a capital on the first and the last. */
const PERSONAL_NAME = /^\p{Lu}[\p{Ll}.]*(?:[ '-]\p{L}[\p{Ll}.]*){0,3}[ '-]\p{Lu}[\p{L}.]*$/u;

let cached: Map<string, string[]> | undefined;

export const nameLists = () => (cached ??= readWordLists('terms-in-names.txt'));

const isListed = (list: string, word = '') => nameLists().get(list)!.includes(word);

/** The words of a display name that look like terms, but are plainly a person's name: "dick" in "Dick van der Meer". */
export function realNamesIn(displayName: string): string[] {
  const name = displayName.replace(/[^\p{L}.]+$/u, '');
  if (!PERSONAL_NAME.test(name)) return [];
  const words = plainSpelling(name).match(/\p{L}+/gu) ?? [];
  if (words.some((word) => isListed('loaded', word))) return [];
  const real = words.filter(
    (word, at) =>
      isListed('real names', word) || (isListed('surnames', word) && isListed('given names', words[at - 1])),
  );
  // A real name may have one word that looks rude. One with two is taken for a prank.
  return real.length === 1 ? real : [];
}
