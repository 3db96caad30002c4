import type { PollQuestion } from '../../../shared/contract/crowd.ts';
import { InputError } from '../../base/errors.ts';
import { fold } from '../../base/text/words.ts';
import type { Finder, Mention } from './mentions.ts';
import { forEachVoice } from './voices.ts';

const WORD = /[#@]?[\p{L}\p{M}\p{N}_]+|\p{Extended_Pictographic}/gu;

/** The words of a text, each with a space on both sides, so that only whole words are found in it. */
const spaced = (text: string) => ` ${(fold(text).replaceAll('\ufe0f', '').match(WORD) ?? []).join(' ')} `;

/** A plain word is found as a tag too. */
const formsOf = (term: string) => [spaced(term), ` #${spaced(term).slice(1)}`];

/** The answers that a text gives. Longer terms are read first, so that "no penalty" is not also "penalty". */
export function answerFinder({ options }: PollQuestion): Finder {
  const longestFirst = options
    .flatMap(({ terms }, answer) => terms.flatMap(formsOf).map((form) => ({ form, answer })))
    .toSorted((a, b) => b.form.length - a.form.length);
  return (text) => {
    let rest = spaced(text);
    const found = new Set<number>();
    for (const { form, answer } of longestFirst) {
      for (; rest.includes(form); rest = rest.replace(form, ' | ')) found.add(answer);
    }
    return [...found];
  };
}

/** Refuses a term that could never be a vote for its own answer alone. */
export function checkTerms({ options }: PollQuestion) {
  for (const [answer, { terms }] of options.entries()) {
    const rivals = options.toSpliced(answer, 1).flatMap((other) => other.terms.flatMap(formsOf));
    for (const term of terms) {
      if (!spaced(term).trim()) throw new InputError(`“${term}” has no word, tag or emoji to count.`);
      if (rivals.includes(spaced(term))) throw new InputError(`“${term}” would count for two answers.`);
    }
  }
}

/** An author's vote is their latest post that gives just one answer. */
export async function countVotes({ options }: PollQuestion, mentions: readonly Mention[]): Promise<number[]> {
  const votes = options.map(() => 0);
  await forEachVoice(mentions, (own) => {
    const [answer] = own.findLast(({ found }) => found.length === 1)?.found ?? [];
    if (answer !== undefined) votes[answer]!++;
  });
  return votes;
}
