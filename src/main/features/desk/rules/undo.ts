import { MINUTE_MS } from '../../../../shared/durations.ts';
import { withdrawBlocked } from './blocks.ts';
import { momentHold, whyCancelled } from './checks.ts';
import { decisionsIn } from './decisions.ts';
import { cue } from './running-order.ts';
import {
  type Act,
  type Approval,
  type Change,
  type Context,
  type DeskState,
  type PostRef,
  type Refusal,
  type Stamp,
  isSamePost,
  refuse,
  withdraw,
} from './state.ts';

const UNDO_WITHIN_MS = 10 * MINUTE_MS;

const recentActs = ({ acts }: DeskState, { nowMs }: Context) =>
  acts.filter(({ atMs }) => nowMs - atMs <= UNDO_WITHIN_MS);

const byId = ({ rundown }: DeskState) => new Map(rundown.map((item) => [item.id, item]));

/** The entries that were added, removed or made anew, and the one named `also`. */
function changesOf<Key, Value extends Stamp>(
  before: ReadonlyMap<Key, Value>,
  after: ReadonlyMap<Key, Value>,
  also?: Key,
): Change<Key, Value>[] {
  if (before === after) return [];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((key) => ({ key, before: before.get(key), after: after.get(key) }))
    .filter((change) => change.key === also || change.before?.serial !== change.after?.serial);
}

/** Adds an act to the history. Its changes are read off the two states, so that no rule can leave one out. */
export function remember(
  before: DeskState,
  after: DeskState,
  verb: Act['verb'],
  request: Partial<PostRef> & { itemId?: number },
  context: Context,
): DeskState {
  const { itemId } = request;
  const { matchId, postId } = before.rundown.find(({ id }) => id === itemId) ?? request;
  const act: Act = {
    verb,
    post: matchId === undefined || postId === undefined ? undefined : { matchId, postId },
    deskId: context.deskId,
    mode: before.mode,
    atMs: context.nowMs,
    serial: after.serial,
    approvals: changesOf(byId(before), byId(after), itemId),
    order: before.rundown.map(({ id }) => id),
    marks: changesOf(before.marks, after.marks),
    blocks: changesOf(before.blocks, after.blocks),
    preview: { before: before.preview?.itemId, after: after.preview?.itemId },
  };
  const isEmpty = act.approvals.length + act.marks.length + act.blocks.length === 0;
  return isEmpty ? after : { ...after, acts: [...recentActs(after, context), act] };
}

/** Such as "the rejection of @fan’s post". The author is looked up now, so that a deleted post stays nameless. */
function nameOf({ verb, post, blocks: [block] }: Act, context: Context): string {
  if (block) return `the ${verb} of ${(block.after ?? block.before)!.label}`;
  if (!post) return `the ${verb} of the rundown`;
  const { handle, name } = context.factsOf(post)?.post.author ?? {};
  const author = handle ? `@${handle}` : name;
  return `the ${verb} of ${author ? `${author}’s` : 'a'} post`;
}

function whyTooLate(desk: DeskState, act: Act): string | undefined {
  const items = byId(desk);
  const isChanged = <Key>(changes: readonly Change<Key, Stamp>[], now: ReadonlyMap<Key, Stamp>) =>
    changes.some(({ key, after }) => now.get(key)?.serial !== after?.serial);
  const isApprovedSince = desk.rundown.some(
    (item) => item.mode === act.mode && item.serial > act.serial && act.post && isSamePost(item, act.post),
  );
  if (isChanged(act.approvals, items) || isChanged(act.marks, desk.marks) || isChanged(act.blocks, desk.blocks))
    return 'that has changed since';
  if (act.approvals.some(({ key, after }) => items.get(key)?.airedMs !== after?.airedMs)) return 'it has aired';
  return isApprovedSince && act.blocks.length === 0 ? 'it has been approved since' : undefined;
}

function reverted<Value>(map: ReadonlyMap<string, Value>, changes: readonly Change<string, Value>[]) {
  if (changes.length === 0) return map;
  const result = new Map(map);
  for (const { key, before } of changes) {
    if (before) result.set(key, before);
    else result.delete(key);
  }
  return result;
}

/** An approval stays cancelled if its post has changed, lost its moment or been decided again since. */
function canReturn(desk: DeskState, item: Approval, context: Context): boolean {
  const { decision } = decisionsIn(desk, item.matchId, item.mode).get(item.postId) ?? {};
  if (decision === 'approved' || decision === 'rejected') return false;
  return !whyCancelled(item, context.factsOf(item)) && !momentHold(desk, item, context);
}

/** Puts an item after the nearest one that came before it in `order` and is still there. */
function putBack(desk: DeskState, item: Approval, order: readonly number[]): DeskState {
  const others = desk.rundown.filter(({ id }) => id !== item.id);
  const earlier = order.slice(0, order.indexOf(item.id)).findLast((id) => others.some((other) => other.id === id));
  return { ...desk, rundown: others.toSpliced(others.findIndex(({ id }) => id === earlier) + 1, 0, item) };
}

/** Takes back this desk's last act in this mode, and says what that was. It never puts a post on air. */
export function undo(desk: DeskState, context: Context): { desk: DeskState; undone: string } | Refusal {
  const act = recentActs(desk, context).findLast(({ deskId, mode }) => deskId === context.deskId && mode === desk.mode);
  if (!act) return refuse('This desk has no recent decision to undo.');
  const name = nameOf(act, context);
  // The act stays in the history, so that a second press cannot reach one that the editor did not mean.
  const tooLate = whyTooLate(desk, act);
  if (tooLate) return refuse(`It is too late to undo ${name}: ${tooLate}.`);

  let undone: DeskState = {
    ...withdraw(desk, ({ id }) => act.approvals.some(({ key, before }) => key === id && !before)),
    marks: reverted(desk.marks, act.marks),
    blocks: reverted(desk.blocks, act.blocks),
    acts: desk.acts.filter((other) => other !== act),
  };
  let lost = 0;
  for (const { key, before } of act.approvals) {
    if (!before) continue;
    // An item that was renewed or moved keeps the template and picture that it has been given since.
    const listed = byId(undone).get(key);
    const { by, atMs, serial, airedMs } = before;
    if (listed) undone = putBack(undone, { ...listed, by, atMs, serial, airedMs }, act.order);
    else if (canReturn(undone, before, context)) undone = putBack(undone, before, act.order);
    else lost++;
  }
  const { before, after } = act.preview;
  if (before !== undefined && before !== after && desk.preview?.itemId === after && byId(undone).has(before))
    undone = cue(undone, before, context);
  const note = lost > 0 ? ` ${lost === 1 ? 'One approval has' : `${lost} approvals have`} lapsed since.` : '';
  return { desk: withdrawBlocked(desk, undone, context), undone: `Undid ${name}.${note}` };
}
