import type { Explanation, Measure } from '../../../../shared/lab.ts';
import { moodOf } from '../../../../shared/scores.ts';
import { CAUSE_WORDS, causeOf, gradeWordOf } from '../../../../shared/worth-words.ts';

/** Smaller effects are not mentioned. In log10(likes + 1), 0.02 is about 5%. */
const NOTABLE: Record<Measure, number> = { worth: 0.04, engagement: 0.02, toxicity: 0.05, sentiment: 0.05 };
const TOXIC = 0.5;
const LONGEST_QUOTE = 30;

const PHRASES: Record<string, (value: string) => string> = {
  Followers: (value) => `the author’s ${value} followers`,
  Following: (value) => `the ${value} accounts that the author follows`,
  Lists: (value) => `the ${value} lists that the author is on`,
  'Past posts': (value) => `the author’s ${value} past posts`,
  Verified: (value) => (value === 'yes' ? 'the verified author' : 'the unverified author'),
  'Account age in days': () => 'the account’s age',
  'Author’s usual likes': () => 'the author’s track record',
  'Hour of day (UTC)': () => 'the time of day',
  Media: (value) => (value === '0' ? 'its lack of media' : 'its media'),
  Reply: (value) => (value === 'yes' ? 'being a reply' : 'not being a reply'),
  'Quotes a post': (value) => (value === 'yes' ? 'quoting a post' : 'quoting no post'),
  'Has a bio': () => 'the author’s bio',
  'Default profile': () => 'the author’s profile',
  'Default picture': () => 'the author’s picture',
};

function quote(word: string) {
  const letters = Array.from(word.replace(/^[("“](?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])[.,:;)"”]{1,3}$/gu, ''));
  return `“${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}”`;
}

/** A little word means nothing alone, so it is given with a neighbour. */
function wordPhrase(text: string, words: Explanation['words'], index: number) {
  const span = (first: number, last: number) =>
    quote(text.slice((words[first] ?? words[index]!).from, (words[last] ?? words[index]!).to).replace(/\s+/g, ' '));
  const word = span(index, index);
  return /^“\p{L}{1,3}”$/u.test(word) && words.length > 1 ? `${word} in ${span(index - 1, Math.max(index, 1))}` : word;
}

/** The largest measured effects, in one plain sentence for each score. */
export function sentencesOf({
  post,
  causes,
  outcome,
  words,
  features,
}: Pick<Explanation, 'post' | 'causes' | 'outcome' | 'words' | 'features'>) {
  const changes = [
    ...features.map(({ name, value, without }) => ({
      phrase: PHRASES[name]?.(value) ?? `its ${name.toLowerCase()}`,
      without,
    })),
    ...words.map(({ without }, index) => ({ phrase: wordPhrase(post.text, words, index), without })),
  ];
  function strongest(measure: Measure, sign: number, count: number) {
    const phrases = changes
      .map(({ phrase, without }) => ({ phrase, effect: sign * (outcome[measure] - without[measure]) }))
      .filter(({ effect }) => effect >= NOTABLE[measure])
      .toSorted((a, b) => b.effect - a.effect)
      .map(({ phrase }) => phrase);
    return [...new Set(phrases)].slice(0, count).join(' and ');
  }

  function movesOf(measure: Measure) {
    const [lifts, lowers] = [strongest(measure, 1, 2), strongest(measure, -1, 1)];
    return [lifts && `lifted most by ${lifts}`, lowers && `held back by ${lowers}`].filter(Boolean).join(', and ');
  }

  const flaw = causeOf({ worth: outcome.worth, causes });
  const grade = `Its worth is ${gradeWordOf(outcome.worth).toLowerCase()}`;
  const lowers = strongest('worth', -1, 2);
  const worthSentence = flaw
    ? `${grade}: it looks like ${CAUSE_WORDS[flaw].phrase}${lowers && `, chiefly for ${lowers}`}.`
    : `${grade}, ${movesOf('worth') || 'though no one word accounts for that'}.`;

  const moves = movesOf('engagement');
  const likes = moves ? `Its predicted likes are ${moves}` : 'No one word or field moves its predicted likes much';

  const mood = moodOf(outcome.sentiment);
  const [quality, cause] =
    outcome.toxicity >= TOXIC
      ? ['toxic', strongest('toxicity', 1, 1)]
      : [mood, mood === 'neutral' ? '' : strongest('sentiment', Math.sign(outcome.sentiment), 1)];
  // Where several words are each enough, taking out one changes little.
  const why = cause ? `, chiefly for ${cause}` : quality === 'toxic' ? ', though no one word accounts for that' : '';
  return { worthSentence, sentence: `${likes}; it reads as ${quality}${why}.` };
}
