import type { Match } from '../../shared/match.ts';
import { CUE } from './relevance/lexicon.ts';
import { matchVocabulary } from './relevance/match-vocabulary.ts';
import { Reading } from './relevance/reading.ts';
import type { Token } from './relevance/term.ts';

/** What a post says, as far as choosing between posts needs it. */
export interface Gist {
  /** The stems of its telling words. */
  words: ReadonlySet<string>;
  /** The goals in the score that it gives, if it gives one. */
  goals?: number;
  /** It opens with a mention, so it may answer something that viewers cannot see. */
  isReply: boolean;
}

const STEM_LETTERS = 5;
const NUMBERS = 'zero one two three four five six seven eight nine ten'.split(' ');
const TEAM_NAMES = new Set<string | undefined>(['name', 'shared', 'tag']);

/** Every post has tags, small words and the teams' names. */
const isTelling = ({ form, term }: Token) =>
  form !== 'tag' && !(term.cues & CUE.common) && !TEAM_NAMES.has(term.naming?.kind);

const stemOf = ({ term: { key } }: Token) => (NUMBERS[Number(key)] ?? key).replace(/s$/, '').slice(0, STEM_LETTERS);

/** A text has the same gist whatever was read before it, so gists may be remembered. */
export function gistReader(match: Match): (text: string) => Gist {
  const vocabulary = matchVocabulary(match, { learnsTags: false });
  return (text) => {
    const { tokens, scoreline } = new Reading(vocabulary.read(text));
    const words = new Set(tokens.filter(isTelling).map(stemOf));
    return { words, isReply: text.startsWith('@'), goals: scoreline && scoreline.goals[0] + scoreline.goals[1] };
  };
}
