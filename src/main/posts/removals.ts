import { type Post, authorKey } from '../../shared/post.ts';
import type { ChatEvent } from './formats/chat-event.ts';

export interface Removals {
  /** Takes the id of each post that a saved stream deletes. */
  onDelete?(id: string): void;
  /** Takes the `authorKey` of each author whom a saved chat bans. */
  onBan?(author: string): void;
}

/** The post of a message. A cleared chat names no message, so its log is kept. */
export function postOfEvent(event: ChatEvent | undefined, { onDelete, onBan }: Removals): Post | undefined {
  if (event?.kind === 'delete') onDelete?.(event.id);
  if (event?.kind === 'ban') onBan?.(event.author);
  return event?.kind === 'message' ? event.post : undefined;
}

/** Turns one file's bans into deletes of their authors' messages, once the file has been read. */
export async function* obeyingBans(
  read: (removals: Removals) => AsyncIterable<Post[]>,
  onDelete: Removals['onDelete'],
): AsyncGenerator<Post[]> {
  if (!onDelete) return yield* read({});
  const banned = new Set<string | undefined>();
  const authors = new Map<string, string | undefined>();
  for await (const posts of read({ onDelete, onBan: (author) => banned.add(author) })) {
    for (const post of posts) if (post.dedicated) authors.set(post.id, authorKey(post));
    yield posts;
  }
  for (const [id, author] of authors) if (banned.has(author)) onDelete(id);
}
