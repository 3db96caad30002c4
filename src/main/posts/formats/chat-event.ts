import type { Post } from '../../../shared/post.ts';
import { type Draft, finishPost } from '../finish-post.ts';
import type { TimeRules } from '../times.ts';
import type { Fields } from '../values.ts';

/** What happens in a chat or a thread, live or in its log. A ban's `author` is an `authorKey`. */
export type ChatEvent =
  | { kind: 'message'; post: Post }
  | { kind: 'delete'; id: string }
  | { kind: 'ban'; author: string }
  | { kind: 'clear' };

/** How one service or tool writes a chat in JSON. */
export interface ChatFormat {
  /** The records within a page or an envelope; undefined if this is neither. */
  contentsOf?(record: Fields, rules: TimeRules): unknown[] | undefined;
  isEvent(record: Fields): boolean;
  /** Undefined for what no person said, such as a new subscription. */
  eventOf(record: Fields, rules: TimeRules): ChatEvent | undefined;
}

export const message = (draft: Draft, rules?: TimeRules): ChatEvent => ({
  kind: 'message',
  post: finishPost({ ...draft, hasEmotes: draft.hasEmotes || undefined, dedicated: true }, rules),
});
export const deletion = (id: string | undefined): ChatEvent | undefined => (id ? { kind: 'delete', id } : undefined);
export const ban = (author: string | undefined): ChatEvent | undefined =>
  author ? { kind: 'ban', author } : undefined;

export const microsToMs = (micros: unknown) => (micros == null ? undefined : Math.floor(Number(micros) / 1000));
