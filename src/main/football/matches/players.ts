import { wordsOf } from '../../base/text/words.ts';

const INITIALS = /(?: \p{Lu}\p{Ll}{0,2}\.(?:-?\p{Lu}\.)*)+$/u;
const PARTICLES = new Set('al ben da de del della den der di dos du el la le mac st ten ter van von'.split(' '));
const SUFFIXES = new Set(['jr', 'junior', 'filho']);

/** Feeds write "De Bruyne K."; captions say "De Bruyne". */
export const withoutInitials = (name: string) => name.trim().replace(INITIALS, '');

/** The folded words that a crowd may call a player by: "van dijk" is "dijk", "Son Heung-Min" also "son". */
export function playerWords(name: string): string[] {
  const words = wordsOf(withoutInitials(name));
  const telling = words.filter((word) => word.length > 2 && !PARTICLES.has(word) && !SUFFIXES.has(word));
  return telling.length > 0 ? telling : words;
}

/** "Odegaard" is "Martin Ødegaard". */
export function isSamePlayer(one: string, other: string): boolean {
  const words = playerWords(one);
  return playerWords(other).some((word) => words.includes(word));
}
