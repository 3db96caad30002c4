import type { Post } from '../../../shared/post.ts';
import { isForeignText } from './language.ts';

export const isRepost = (post: Post): boolean => post.isRepost === true || /^\s*RT @/.test(post.text);

/** X's codes for undetermined, and for posts of only links, tags, mentions or emoji. */
const NO_LANGUAGE = /^(?:und|zxx|art|q[a-t][a-z]|unknown|)$/i;

/** By the post's own field; where none says, only what is confidently not English. */
export function isForeign({ lang = '', text }: Post): boolean {
  return NO_LANGUAGE.test(lang) ? isForeignText(text) : !/^en(?:g|glish)?(?:$|[-_])/i.test(lang);
}

/** What may follow a cut: the link to the rest, and the tags that a bot adds. */
const TRAILER = /^(?:\s+(?:https?:\/\/(?:www\.)? ?\S+|pic\.\S+|[#@]\w+|via|-))*\s*$/;
const LINK_END = /(?:\/\S*|https?:\S*|https?:\/\/(?:www\.)? \S+ \S+|\bht{1,2}p?s?) ?$/;
const UNFINISHED = /\b(?:the|an?|of|to|with|for|from|at|his|their|our|my|that's|he|they|we|is|was|has)\s?$/i;
const LINK_TO_REST = /… https?:\/\/ ?(?:twitter|x)\.com\/i\/web\//;
const TAIL = 400;

/** By the post's own field; otherwise when its own words, and not a link, end cut off. */
export function isTruncated({ truncated, text }: Post): boolean {
  if (truncated || LINK_TO_REST.test(text)) return true;
  const [ellipsis, dots] = [text.lastIndexOf('…'), text.lastIndexOf('...')];
  const cut = Math.max(ellipsis, dots);
  if (cut < 0 || text.length - cut > TAIL) return false;
  const before = text.slice(Math.max(0, cut - TAIL), cut);
  const after = text.slice(cut + (cut === ellipsis ? 1 : 3));
  if (!TRAILER.test(after) || LINK_END.test(before) || (cut === dots && /[.!?]$/.test(before))) return false;
  // People trail off too, but machines cut at the length limit, or before a link to the rest.
  if (after.includes('http')) return cut >= (cut === ellipsis ? 60 : 90);
  if (after.trim()) return false;
  const isAtLimit = [140, 280].some((limit) => text.length >= limit - 2 && text.length <= limit + 8);
  return cut === ellipsis ? isAtLimit || (cut >= 30 && UNFINISHED.test(before)) : isAtLimit && text.startsWith('RT ');
}
