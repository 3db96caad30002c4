import { misfit } from '../../../../shared/air-fit.ts';
import { type AirPost, Template } from '../../../../shared/air.ts';
import type { Decision } from '../../../../shared/contract/queues.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { authorKey } from '../../../../shared/post.ts';
import type { HoldReason } from '../../../../shared/scores.ts';
import { CHANGED, GONE, barred, unreleased, voided } from './checks.ts';
import { cue } from './running-order.ts';
import {
  type Approval,
  type Context,
  type DeskState,
  type Mark,
  type Outcome,
  type PostRef,
  isSamePost,
  markName,
  refuse,
  rundownOf,
  stampOf,
  withItem,
  withdraw,
  without,
} from './state.ts';

const RUNDOWN_LIMIT = 100;
const UNDO_WITHIN_MS = 10 * MINUTE_MS;

/** `seen` is the decision that the caller believes the post to have. */
type Deciding = PostRef & { seen?: Decision };
type Reviewed = Deciding & { version: number; holds: HoldReason[] };

const standsIn = ({ mode }: DeskState, mark: Mark) => mark.decision === 'rejected' || mark.mode === mode;

/** By post id. */
export function decisionsIn(desk: DeskState, matchId: number): Map<string, { decision: Decision; by: string }> {
  const marks = [...desk.marks.values()].filter((mark) => standsIn(desk, mark));
  const approvals = rundownOf(desk).map((item) => ({ ...item, decision: 'approved' as const }));
  return new Map([...marks, ...approvals].flatMap((made) => (made.matchId === matchId ? [[made.postId, made]] : [])));
}

/** When two desks act on one post, the first wins and the second is told. */
function overtaken(desk: DeskState, { matchId, postId, seen }: Deciding): string | undefined {
  const made = decisionsIn(desk, matchId).get(postId);
  if (made?.decision === seen) return undefined;
  return made ? `Already ${made.decision} by ${made.by}.` : `It is no longer ${seen}: it went back to review.`;
}

export function approve(
  desk: DeskState,
  request: Reviewed & { words: AirPost; momentId?: string; preview: boolean },
  context: Context,
): Outcome {
  const { matchId, postId, version, words, momentId } = request;
  const facts = context.factsOf(request);
  if (!facts) return refuse(GONE);
  const fault =
    overtaken(desk, request) ??
    (facts.version === version ? undefined : `${CHANGED} Read it again.`) ??
    (request.seen === 'rejected' ? 'It is rejected. Undo that first.' : undefined) ??
    barred(desk, facts) ??
    unreleased(desk, request, facts, request.holds);
  if (fault) return refuse(fault);

  const stamp = stampOf(desk, context);
  const earlier = rundownOf(desk).find((item) => isSamePost(item, request));
  if (earlier) {
    const renewed = withItem(desk, {
      ...earlier,
      ...stamp,
      momentId: earlier.momentId ?? momentId,
      airedMs: undefined,
    });
    return request.preview || !desk.preview ? cue(renewed, earlier.id, context) : renewed;
  }

  const choices = [context.settings.template, ...Template.options];
  const template = choices.find((choice) => !misfit({ template: choice, post: words }));
  if (!template) return refuse(`No template can show it whole. ${misfit({ template: 'card', post: words })}`);
  const roomy = withRoom(desk);
  if (!roomy) return refuse(`The rundown is full, at ${RUNDOWN_LIMIT} posts. Tidy it, or remove some.`);
  const item: Approval = {
    ...stamp,
    id: stamp.serial,
    mode: desk.mode,
    matchId,
    postId,
    postKey: facts.key,
    version,
    hash: facts.hash,
    momentId,
    quotedId: facts.post.quoted?.id,
    post: words,
    template,
  };
  const added = { ...roomy, rundown: [...roomy.rundown, item] };
  return request.preview || !added.preview ? cue(added, item.id, context) : added;
}

function withRoom(desk: DeskState): DeskState | undefined {
  const items = rundownOf(desk);
  if (items.length < RUNDOWN_LIMIT) return desk;
  const spent = items.find(({ id, airedMs }) => airedMs !== undefined && id !== desk.onAir?.item.id);
  return spent && withdraw(desk, (item) => item === spent);
}

function mark(desk: DeskState, post: PostRef, made: Pick<Mark, 'decision' | 'waived'>, context: Context): Outcome {
  const facts = context.factsOf(post);
  if (!facts) return refuse(GONE);
  const { matchId, postId } = post;
  const { version, hash } = facts;
  const marked: Mark = { ...stampOf(desk, context), ...made, matchId, postId, version, hash, mode: desk.mode };
  return { ...desk, marks: new Map(desk.marks).set(markName(post), marked) };
}

export function reject(desk: DeskState, request: Deciding, context: Context): Outcome {
  const fault = overtaken(desk, request);
  if (fault) return refuse(fault);
  const pulled = withdraw(desk, (item) => isSamePost(item, request));
  return mark(pulled, request, { decision: 'rejected', waived: [] }, context);
}

export function release(desk: DeskState, request: Reviewed, context: Context): Outcome {
  const facts = context.factsOf(request);
  if (!facts) return refuse(GONE);
  const fault =
    overtaken(desk, request) ??
    (facts.version === request.version ? undefined : `${CHANGED} Read it again.`) ??
    barred(desk, facts) ??
    (request.holds.length > 0 ? undefined : 'Nothing holds it.');
  return fault ? refuse(fault) : mark(desk, request, { decision: 'released', waived: request.holds }, context);
}

/** Takes back a post's decision. An approval that a rejection cancelled does not return. */
export function reopen(desk: DeskState, request: Deciding): Outcome {
  const fault = overtaken(desk, request) ?? (request.seen ? undefined : 'It has no decision to take back.');
  if (fault) return refuse(fault);
  if (request.seen !== 'approved') return { ...desk, marks: without(desk.marks, markName(request)) };
  return withdraw(desk, (item) => item.mode === desk.mode && isSamePost(item, request));
}

export function block(desk: DeskState, post: PostRef, context: Context): Outcome {
  const facts = context.factsOf(post);
  if (!facts) return refuse(GONE);
  const author = authorKey(facts.post);
  if (!author) return refuse('The post names no author to block.');
  const label = facts.post.author?.handle ? `@${facts.post.author.handle}` : author;
  const blocked = { ...desk, blocks: new Map(desk.blocks).set(author, { ...stampOf(desk, context), label }) };
  return withdraw(blocked, (item) => voided(blocked, item, context.factsOf(item)) !== undefined);
}

export const unblock = (desk: DeskState, author: string): Outcome =>
  desk.blocks.has(author) ? { ...desk, blocks: without(desk.blocks, author) } : refuse('That author is not blocked.');

/** Takes back the caller's latest decision that still stands. What has aired cannot be undone. */
export function undo(desk: DeskState, { by, nowMs }: Context): Outcome {
  const approvals = rundownOf(desk);
  const isOpen = (made: Mark) => standsIn(desk, made) && !approvals.some((item) => isSamePost(item, made));
  const steps = [
    ...approvals
      .filter(({ id, airedMs }) => airedMs === undefined && id !== desk.onAir?.item.id)
      .map((made) => ({ made, back: () => reopen(desk, { ...made, seen: 'approved' }) })),
    ...[...desk.marks.values()]
      .filter(isOpen)
      .map((made) => ({ made, back: () => reopen(desk, { ...made, seen: made.decision }) })),
    ...[...desk.blocks].map(([author, made]) => ({ made, back: () => unblock(desk, author) })),
  ];
  const own = steps.filter(({ made }) => made.by === by && nowMs - made.atMs <= UNDO_WITHIN_MS);
  const latest = own.toSorted((a, b) => b.made.serial - a.made.serial)[0];
  return latest ? latest.back() : refuse('This desk has no recent decision to undo.');
}
