import type { Post } from '../../../shared/post.ts';

const MANY_TAGS = 9;
/** One emoji twenty times running fills a graphic, and says nothing more. */
const EMOJI_RUN = /(\p{Extended_Pictographic})(?:[\p{Emoji_Modifier}\ufe0f]?\1){19}/u;
const MAX_TEXT = 1000;

/** Spam whatever its words: a heap of tags and mentions, or one emoji over and over. */
export function isFlood(post: Post): boolean {
  const text = post.text.slice(0, MAX_TEXT);
  return (text.match(/[#@][^\s#@]/g)?.length ?? 0) >= MANY_TAGS || (text.includes('\ud83d') && EMOJI_RUN.test(text));
}
