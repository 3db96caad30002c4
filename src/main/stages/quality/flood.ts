import type { Post } from '../../../shared/post.ts';

const MANY_TAGS = 9;
/** One emoji twenty times running fills a graphic, and says nothing more. */
const EMOJI_RUN = /(\p{Extended_Pictographic})(?:[\p{Emoji_Modifier}\ufe0f]?\1){19}/u;
const MAX_TEXT = 1000;
const PITCH = /\b(?:dm (?:me|us|now|for)|whats ?app|telegram|in (?:my )?bio|(?:use|promo|bonus) code|free bets?)\b/i;

/** A promotion that has no link must say some other way to buy. */
export const hasPitch = ({ text }: Post) => PITCH.test(text.slice(0, MAX_TEXT));

/** Spam whatever its words: a heap of tags and mentions, or one emoji over and over. */
export function isFlood(post: Post): boolean {
  const text = post.text.slice(0, MAX_TEXT);
  return (text.match(/[#@][^\s#@]/g)?.length ?? 0) >= MANY_TAGS || EMOJI_RUN.test(text);
}
