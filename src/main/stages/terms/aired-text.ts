import type { Post } from '../../../shared/post.ts';

/** What would go to air beside a post's own text. */
export interface AiredExtras {
  /** Written as sentences: the quoted post and the descriptions of media. */
  prose: string[];
  /** Display names and handles, which run words together. */
  names: string[];
}

export function airedExtras({ author, quoted, media = [] }: Post): AiredExtras {
  const names = [author?.name, author?.handle, quoted?.author?.name, quoted?.author?.handle];
  return {
    prose: [quoted?.text, ...media.map(({ alt }) => alt)].filter(isWritten),
    names: names.filter(isWritten).filter((name, index, all) => all.indexOf(name) === index),
  };
}

const isWritten = (text: string | undefined): text is string => Boolean(text);

const LONG_TEXT = 400;
const PASSAGE = /[^.!?\n]{1,300}/g;

/** In a long text one bad sentence is drowned by the rest, or lies past what the encoder reads. A short one has none. */
export const passagesOf = (text: string): string[] => (text.length > LONG_TEXT && text.match(PASSAGE)) || [];
