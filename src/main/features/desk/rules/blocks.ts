import { type Post, authorKey } from '../../../../shared/post.ts';
import { type Context, stampOf } from './context.ts';
import { type DeskState, type Outcome, type PostRef, isInReach, refuse, withdraw, without } from './state.ts';

/** A replay's blocks have names of their own, so they neither replace nor lift a real one. */
const replayPrefix = (matchId: number) => `replay:${matchId}/`;

const keysOfBlocks = new WeakMap<DeskState['blocks'], Map<number, ReadonlySet<string>>>();

/** By `authorKey`. Some sources give an author's id and others only the handle, so a block covers both. */
export function blockedIn({ blocks }: DeskState, matchId: number): ReadonlySet<string> {
  const byMatch = keysOfBlocks.get(blocks) ?? new Map<number, ReadonlySet<string>>();
  keysOfBlocks.set(blocks, byMatch);
  if (!byMatch.has(matchId)) {
    const keys = [...blocks].flatMap(([name, { label, replayId }]) => {
      if (replayId !== undefined && replayId !== matchId) return [];
      const author = replayId === undefined ? name : name.slice(replayPrefix(replayId).length);
      return label.startsWith('@') ? [author, label.toLowerCase()] : [author];
    });
    byMatch.set(matchId, new Set(keys));
  }
  return byMatch.get(matchId)!;
}

export function isBlocked(desk: DeskState, matchId: number, post: Post): boolean {
  const keys = blockedIn(desk, matchId);
  return [post.author, post.quoted?.author].some((author) => {
    const handle = authorKey({ author: { handle: author?.handle } }) ?? '';
    const isHandleBlocked = desk.blocks.has(handle) || desk.blocks.has(replayPrefix(matchId) + handle);
    return isHandleBlocked || keys.has(authorKey({ author }) ?? '');
  });
}

/** Cancels the approvals that `after` blocks and `before` did not. */
export const withdrawBlocked = (before: DeskState, after: DeskState, context: Context) =>
  withdraw(after, (item) => {
    const post = isInReach(after, item) ? context.factsOf(item)?.post : undefined;
    return post !== undefined && isBlocked(after, item.matchId, post) && !isBlocked(before, item.matchId, post);
  });

export function block(desk: DeskState, ref: PostRef, context: Context): Outcome {
  const facts = context.factsOf(ref);
  const author = facts && authorKey(facts.post);
  if (!facts || !author) return refuse('The post is deleted, or names no author to block.');
  const { id, handle, name } = facts.post.author!;
  const label = handle ? `@${handle}` : id || `“${name}”`;
  const replayId = facts.matchKind === 'replay' ? ref.matchId : undefined;
  const key = replayId === undefined ? author : replayPrefix(replayId) + author;
  const blocks = new Map(desk.blocks).set(key, { ...stampOf(desk, context), label, replayId });
  return withdrawBlocked(desk, { ...desk, blocks }, context);
}

export const unblock = (desk: DeskState, { author }: { author: string }): Outcome =>
  desk.blocks.has(author) ? { ...desk, blocks: without(desk.blocks, author) } : refuse('That author is not blocked.');
