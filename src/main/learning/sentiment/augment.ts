import { Mood } from '../../../shared/scores.ts';
import { type Random, shuffled } from '../../base/random.ts';
import type { Example } from '../classifier/example.ts';
import { MATCH_POSTS, pick, readSlots, WRITTEN } from '../classifier/own-labels.ts';

const PAIRS = 300;
const MOOD_OF_SLOT = { glad: 'positive', upset: 'negative' } as const;
const EMOJI = /\p{Extended_Pictographic}/u;

/**
 * The encoder reads every emoji as one unknown token, and most that it meets are glad. So the shortest neutral posts
 * are each given glad emoji and upset ones: the pair has one embedding, and the head must learn to read the emoji.
 */
export function withEmojiPairs(examples: Example[], random: Random): Example[] {
  const slots = readSlots();
  const neutral = examples.filter(
    ({ text, classes, source }) =>
      source === MATCH_POSTS && Mood.options[classes[0]!] === 'neutral' && !EMOJI.test(text),
  );
  const shortest = neutral.sort((a, b) => a.text.length - b.text.length).slice(0, PAIRS);
  return shortest.flatMap(({ text, key }) => {
    const count = pick([1, 1, 2, 3], random);
    return Object.entries(MOOD_OF_SLOT).map(([slot, mood]) => ({
      text: `${text} ${shuffled(slots.get(slot)!, random).slice(0, count).join('')}`,
      key,
      source: WRITTEN,
      classes: [Mood.options.indexOf(mood)],
    }));
  });
}
