import type { Talk } from '../../../shared/crowd.ts';
import { type Match, Side } from '../../../shared/match.ts';
import { moodOf } from '../../../shared/scores.ts';
import { fold } from '../../base/text/words.ts';
import { playerWords, withoutInitials } from '../../football/matches/players.ts';
import type { Finder, Mention } from './mentions.ts';
import { forEachVoice } from './voices.ts';

/** A word, or one of those that a tag or a handle runs together. */
const WORD = /\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|[.,!?:;\n]/gu;
const CAPITAL = /^\p{Lu}/u;
const TITLE_CASE = /^\p{Lu}\p{Ll}/u;

export interface Person {
  name: string;
  side?: Side;
}

/** The finder splits "McTominay" as it does a tag, so a name is split in the same way. */
const callNames = (name: string) => playerWords((withoutInitials(name).match(WORD) ?? []).join(' '));

/** Both squads. One who is listed twice, as "Kane" and "Harry Kane", is kept under the fuller name. */
export function squadsOf(match: Match): Required<Person>[] {
  return Side.options.flatMap((side) => {
    const fullestFirst = match[side].squad.map(withoutInitials).toSorted((a, b) => b.length - a.length);
    const kept: { name: string; words: string[] }[] = [];
    for (const name of fullestFirst) {
      const words = callNames(name);
      if (!kept.some((other) => words.every((word) => other.words.includes(word)))) kept.push({ name, words });
    }
    return kept.map(({ name }) => ({ name, side }));
  });
}

/** The names that the crowd has taught the match, less those of anyone known. They are shown, but never air. */
export function strangersAmong(learnt: { term: string; side?: Side }[], known: string[]): Person[] {
  const taken = new Set(known.flatMap(callNames));
  return learnt
    .filter(({ term }) => TITLE_CASE.test(term) && !callNames(term).some((word) => taken.has(word)))
    .map(({ term, side }) => ({ name: term, side }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * A word names someone if it is theirs alone and has a capital, which tells Rice from rice. A first name that leads on
 * to another surname is someone else's, and a stranger's name may well be a first name.
 */
export function nameFinder(squads: Person[], strangers: Person[]): Finder {
  const owners = new Map<string, { person: number; isSurname: boolean } | undefined>();
  const wordsOfEach = [...squads, ...strangers].map(({ name }) => callNames(name));
  for (const [person, words] of wordsOfEach.entries()) {
    for (const word of new Set(words))
      owners.set(
        word,
        owners.has(word) ? undefined : { person, isSurname: person < squads.length && word === words.at(-1) },
      );
  }
  return (text) => {
    const words = text.match(WORD) ?? [];
    const found = words.flatMap((word, at) => {
      const owner = CAPITAL.test(word) && owners.get(fold(word));
      if (!owner) return [];
      const next = words[at + 1] ?? '';
      const isAnother = !owner.isSurname && TITLE_CASE.test(next) && !wordsOfEach[owner.person]!.includes(fold(next));
      return isAnother ? [] : owner.person;
    });
    return [...new Set(found)];
  };
}

/**
 * An author counts once for each person whom they name, with the mean mood of those posts. `voices` is how many
 * authors named anyone who may be shown.
 */
export async function countTalk<Who extends Person>(
  people: Who[],
  mentions: readonly Mention[],
  isShown: (person: Who) => boolean,
) {
  const talk = people.map((person): Who & Talk => ({ ...person, voices: 0, positive: 0, negative: 0 }));
  let voices = 0;
  await forEachVoice(mentions, (own) => {
    const said = Map.groupBy(
      own.flatMap(({ found, sentiment }) => found.map((person) => ({ person, sentiment }))),
      ({ person }) => person,
    );
    for (const [person, posts] of said) {
      const mood = moodOf(posts.reduce((sum, { sentiment }) => sum + sentiment, 0) / posts.length);
      talk[person]!.voices++;
      if (mood !== 'neutral') talk[person]![mood]++;
    }
    if (said.keys().some((person) => isShown(people[person]!))) voices++;
  });
  return { talk, voices };
}
