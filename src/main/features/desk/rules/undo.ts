import { MINUTE_MS } from '../../../../shared/durations.ts';
import { withdrawBlocked } from './blocks.ts';
import { momentHold, whyCancelled } from './checks.ts';
import type { Context } from './context.ts';
import { decisionsIn } from './decisions.ts';
import { cue } from './running-order.ts';
import { hasSegment, nameFault, startClocks } from './segments.ts';
import {
  type Act,
  type Approval,
  type Change,
  type DeskState,
  type PostRef,
  type Refusal,
  type Stamp,
  isSamePost,
  refuse,
  rundownOf,
  segmentName,
  segmentOf,
  withItem,
  withdraw,
} from './state.ts';

const UNDO_WITHIN_MS = 10 * MINUTE_MS;

const recentActs = ({ acts }: DeskState, { nowMs }: Context) =>
  acts.filter(({ atMs }) => nowMs - atMs <= UNDO_WITHIN_MS);

const byId = ({ rundown }: DeskState) => new Map(rundown.map((item) => [item.id, item]));

const isPlacedAlike = (a?: Approval, b?: Approval) =>
  (a && segmentOf(a)) === (b && segmentOf(b)) && a?.prepared === b?.prepared;

/** The entries that were added, removed or made anew, and those that pass `also`. */
function changesOf<Key, Value extends Stamp>(
  before: ReadonlyMap<Key, Value>,
  after: ReadonlyMap<Key, Value>,
  also?: (change: Change<Key, Value>) => boolean,
): Change<Key, Value>[] {
  if (before === after) return [];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((key) => ({ key, before: before.get(key), after: after.get(key) }))
    .filter((change) => also?.(change) || change.before?.serial !== change.after?.serial);
}

const isStart = ({ current }: Act) => current.before !== current.after;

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
    approvals: changesOf(
      byId(before),
      byId(after),
      (item) => item.key === itemId || !isPlacedAlike(item.before, item.after),
    ),
    order: before.rundown.map(({ id }) => id),
    marks: changesOf(before.marks, after.marks),
    blocks: changesOf(before.blocks, after.blocks),
    segments: changesOf(before.segments, after.segments),
    watchList: changesOf(before.watchList, after.watchList),
    current: { before: before.current[before.mode], after: after.current[before.mode] },
    preview: { before: before.preview?.itemId, after: after.preview?.itemId },
  };
  const changes = [act.approvals, act.marks, act.blocks, act.segments, act.watchList].flat();
  const isEmpty = changes.length === 0 && !isStart(act) && verb !== 'cueing';
  return isEmpty ? after : { ...after, acts: [...recentActs(after, context), act] };
}

/** Such as "the rejection of @fan’s post". The author is looked up now, so that a deleted post stays nameless. */
function nameOf(desk: DeskState, act: Act, context: Context): string {
  const { verb, post } = act;
  const [[block], [segment], [account]] = [act.blocks, act.segments, act.watchList];
  if (verb === 'cueing') return 'the cueing of the carousel';
  if (isStart(act)) return `the start of ${segmentName(desk, act.current.after)}`;
  if (segment) return `the ${verb} of “${(segment.before ?? segment.after)!.name}”`;
  if (account) {
    const { length } = act.watchList;
    const who = length > 1 ? `${length} accounts` : (account.after ?? account.before)!.handle;
    return `the ${verb} of ${who} ${account.after ? 'to' : 'from'} the watch list`;
  }
  if (block) return `the ${verb} of ${(block.after ?? block.before)!.label}`;
  if (!post) return `the ${verb} of the rundown`;
  const { handle, name } = context.factsOf(post)?.post.author ?? {};
  const author = handle ? `@${handle}` : name;
  return `the ${verb} of ${author ? `${author}’s` : 'a'} post`;
}

/** Whether another act now rests on what this one did to the segments. */
function isBuiltOn(desk: DeskState, act: Act, items: ReadonlyMap<number, Approval>): boolean {
  const current = desk.current[desk.mode];
  const isMovedSince = act.approvals.some(({ key, before, after }) => {
    if (!before || !after || isPlacedAlike(before, after)) return false;
    return !isPlacedAlike(items.get(key), after) || !hasSegment(desk, segmentOf(before));
  });
  const isInUse = act.segments.some(({ key, before }) =>
    before ? nameFault(desk, key, before.name) : key === current || rundownOf(desk, key).length > 0,
  );
  const isStartedSince = isStart(act) && (current !== act.current.after || !hasSegment(desk, act.current.before));
  return isMovedSince || isInUse || isStartedSince;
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
  if (isChanged(act.segments, desk.segments) || isChanged(act.watchList, desk.watchList) || isBuiltOn(desk, act, items))
    return 'that has changed since';
  if (desk.onAir?.carousel && (isStart(act) || desk.onAir.carousel.id === act.serial)) return 'a carousel is playing';
  if (act.approvals.some(({ key, after }) => items.get(key)?.airedMs !== after?.airedMs)) return 'it has aired';
  return isApprovedSince && act.blocks.length === 0 ? 'it has been approved since' : undefined;
}

function reverted<Key, Value>(map: ReadonlyMap<Key, Value>, changes: readonly Change<Key, Value>[]) {
  if (changes.length === 0) return map;
  const result = new Map(map);
  for (const { key, before } of changes) {
    if (before) result.set(key, before);
    else result.delete(key);
  }
  return result;
}

/** An approval stays cancelled if its post has changed, lost its moment or its segment, or been decided again since. */
function canReturn(desk: DeskState, item: Approval, context: Context): boolean {
  const { decision } = decisionsIn(desk, item.matchId, item.mode).get(item.postId) ?? {};
  if (decision === 'approved' || decision === 'rejected' || !hasSegment(desk, segmentOf(item), item.mode)) return false;
  return !whyCancelled(item, context.factsOf(item)) && !momentHold(desk, item, context);
}

/** Puts an item after the nearest one that came before it in `order` and is still there. */
function putBack(desk: DeskState, item: Approval, order: readonly number[]): DeskState {
  const others = desk.rundown.filter(({ id }) => id !== item.id);
  const earlier = order.slice(0, order.indexOf(item.id)).findLast((id) => others.some((other) => other.id === id));
  return { ...desk, rundown: others.toSpliced(others.findIndex(({ id }) => id === earlier) + 1, 0, item) };
}

/** Puts the preview back, unless it has been changed since. */
function withEarlierPreview(desk: DeskState, undone: DeskState, act: Act, context: Context): DeskState {
  const { before, after } = act.preview;
  const isCueing = act.verb === 'cueing';
  const stands = isCueing
    ? desk.preview?.carousel?.id === act.serial
    : before !== after && desk.preview?.itemId === after;
  if (!stands) return undone;
  if (before !== undefined && byId(undone).has(before)) return cue(undone, before, context);
  return isCueing || isStart(act) ? { ...undone, preview: undefined } : undone;
}

/** Takes back this desk's last act in this mode, and says what that was. It never puts a post on air. */
export function undo(desk: DeskState, context: Context): { desk: DeskState; undone: string } | Refusal {
  const act = recentActs(desk, context).findLast(({ deskId, mode }) => deskId === context.deskId && mode === desk.mode);
  if (!act) return refuse('This desk has no recent decision to undo.');
  const name = nameOf(desk, act, context);
  // The act stays in the history, so that a second press cannot reach one that the editor did not mean.
  const tooLate = whyTooLate(desk, act);
  if (tooLate) return refuse(`It is too late to undo ${name}: ${tooLate}.`);

  let undone: DeskState = {
    ...withdraw(desk, ({ id }) => act.approvals.some(({ key, before }) => key === id && !before)),
    marks: reverted(desk.marks, act.marks),
    blocks: reverted(desk.blocks, act.blocks),
    segments: reverted(desk.segments, act.segments),
    watchList: reverted(desk.watchList, act.watchList),
    current: isStart(act) ? { ...desk.current, [desk.mode]: act.current.before } : desk.current,
    acts: desk.acts.filter((other) => other !== act),
  };
  let lost = 0;
  for (const { key, before, after } of act.approvals) {
    if (!before) continue;
    // An item that was renewed or moved keeps the template and picture that it has been given since.
    const listed = byId(undone).get(key);
    const { by, atMs, serial, airedMs } = before;
    const { segmentId, prepared } = listed && isPlacedAlike(before, after) ? listed : before;
    const restored = listed && { ...listed, by, atMs, serial, airedMs, segmentId, prepared };
    if (restored) undone = isStart(act) ? withItem(undone, restored) : putBack(undone, restored, act.order);
    else if (canReturn(undone, before, context)) undone = putBack(undone, before, act.order);
    else lost++;
  }
  undone = startClocks(withEarlierPreview(desk, undone, act, context), context);
  const note = lost > 0 ? ` ${lost === 1 ? 'One approval has' : `${lost} approvals have`} lapsed since.` : '';
  return { desk: withdrawBlocked(desk, undone, context), undone: `Undid ${name}.${note}` };
}
