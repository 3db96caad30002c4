import { fitObstacle } from '../../../../shared/air-fit.ts';
import { type AirPost, Template } from '../../../../shared/air.ts';
import { GIVE_REASON, RELEASE_FIRST } from '../../../../shared/contract/desk.ts';
import type { Decision } from '../../../../shared/contract/queues.ts';
import type { HoldReason } from '../../../../shared/scores.ts';
import { CHANGED, GONE, fixedObstacle, heldRisks, holdObstacle, momentHold, releaseOf } from './checks.ts';
import { type Context, stampOf } from './context.ts';
import { cue } from './running-order.ts';
import { NO_SEGMENT, hasSegment, placing } from './segments.ts';
import {
  type Approval,
  type DeskState,
  type Mark,
  type Outcome,
  type PostRef,
  approvalsOf,
  isInReach,
  isSamePost,
  markName,
  refuse,
  segmentOf,
  withItem,
  withdraw,
  without,
} from './state.ts';

const RUNDOWN_LIMIT = 100;

/** `seen` is the decision that the caller believes the post to have. */
type Deciding = PostRef & { seen?: Decision };
type Reviewed = Deciding & { version: number; holds: HoldReason[]; momentId?: string };

/** By post id. Later entries win: a mode's own decision stands over the other mode's rejection. */
export function decisionsIn(desk: DeskState, matchId: number, mode = desk.mode) {
  const marks = [...desk.marks.values()].filter((made) => made.matchId === matchId);
  const approvals = approvalsOf(desk, mode).filter((item) => item.matchId === matchId);
  const decisions: { postId: string; decision: Decision; by: string }[] = [
    ...marks.filter((made) => made.mode !== mode && made.decision === 'rejected'),
    ...marks.filter((made) => made.mode === mode),
    ...approvals.map((item) => ({ ...item, decision: 'approved' as const })),
  ];
  return new Map(decisions.map((made) => [made.postId, made]));
}

/** When two desks act on one post, the first wins and the second is told. */
function overtaken(desk: DeskState, { matchId, postId, seen }: Deciding): string | undefined {
  const made = decisionsIn(desk, matchId).get(postId);
  if (made?.decision === seen) return undefined;
  return made ? `Already ${made.decision} by ${made.by}.` : `It is no longer ${seen}: it went back to review.`;
}

export type Approving = Reviewed & { words: AirPost; preview: boolean; segmentId?: number };

/** A post is in one segment at most, so approving it for another moves it there. */
export function approve(desk: DeskState, request: Approving, context: Context): Outcome {
  const { matchId, postId, version, words, momentId, segmentId = desk.current[desk.mode] } = request;
  const facts = context.factsOf(request);
  if (!facts) return refuse(GONE);
  const fault =
    overtaken(desk, request) ??
    (hasSegment(desk, segmentId) ? undefined : NO_SEGMENT) ??
    (facts.version === version ? undefined : `${CHANGED} Read it again.`) ??
    (request.seen === 'rejected' ? 'It is rejected. Undo that first.' : undefined) ??
    fixedObstacle(desk, request, facts) ??
    holdObstacle(desk, request, request.holds, facts);
  if (fault) return refuse(fault);
  const warning = momentHold(desk, request, context);
  if (warning) return refuse(`${warning} ${RELEASE_FIRST}`);

  const stamp = stampOf(desk, context);
  const place = placing(desk, segmentId, matchId, context);
  const shown = (next: DeskState, id: number) =>
    request.preview || (!next.preview && !place.prepared) ? cue(next, id, context) : next;
  const earlier = approvalsOf(desk).find((item) => isSamePost(item, request));
  if (earlier) {
    const renewed = { ...earlier, ...stamp, ...place, momentId: earlier.momentId ?? momentId, airedMs: undefined };
    if (segmentOf(earlier) === segmentId) return shown(withItem(desk, renewed), earlier.id);
    return shown({ ...desk, rundown: [...desk.rundown.filter((item) => item !== earlier), renewed] }, earlier.id);
  }

  const choices = [context.settings.template, ...Template.options];
  const template = choices.find((choice) => !fitObstacle({ template: choice, post: words }));
  if (!template) return refuse(`No template can show it whole. ${fitObstacle({ template: 'card', post: words })}`);
  const roomy = withRoom(desk);
  if (!roomy) return refuse(`The rundown is full, at ${RUNDOWN_LIMIT} posts. Tidy it, or remove some.`);
  const item: Approval = {
    ...stamp,
    ...place,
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
  return shown({ ...roomy, rundown: [...roomy.rundown, item] }, item.id);
}

/** Approves those that pass, and says why the others do not. Each takes a serial of its own, which is its id. */
export function approveEach(desk: DeskState, requests: readonly Approving[], context: Context) {
  const refused: { postId: string; why: string }[] = [];
  let filled = desk;
  for (const request of requests) {
    const outcome = approve({ ...filled, serial: filled.serial + 1 }, request, context);
    if ('refused' in outcome) refused.push({ postId: request.postId, why: outcome.refused });
    else filled = outcome;
  }
  return { filled, refused };
}

function withRoom(desk: DeskState): DeskState | undefined {
  const items = approvalsOf(desk);
  if (items.length < RUNDOWN_LIMIT) return desk;
  const spent = items.find(({ id, airedMs }) => airedMs !== undefined && id !== desk.onAir?.item.id);
  return spent && withdraw(desk, (item) => item === spent);
}

type Marking = Pick<Mark, 'decision' | 'waived' | 'waivedMoments' | 'waivedRisks' | 'reason'>;

function mark(desk: DeskState, post: PostRef, made: Marking, context: Context): Outcome {
  const facts = context.factsOf(post);
  if (!facts) return refuse(GONE);
  const { matchId, postId } = post;
  const { version, hash } = facts;
  const marked: Mark = { ...stampOf(desk, context), ...made, matchId, postId, version, hash, mode: desk.mode };
  return { ...desk, marks: new Map(desk.marks).set(markName(desk.mode, post), marked) };
}

export function reject(desk: DeskState, request: Deciding, context: Context): Outcome {
  const fault = overtaken(desk, request);
  if (fault) return refuse(fault);
  const pulled = withdraw(desk, (item) => isSamePost(item, request) && isInReach(desk, item));
  const marks = without(desk.marks, markName('rehearsal', request));
  return mark({ ...pulled, marks }, request, { decision: 'rejected', waived: [] }, context);
}

/** Lifts a post's holds. A cancelled moment needs a further release, so that the editor sees that warning too. */
export function release(desk: DeskState, request: Reviewed & { reason?: string }, context: Context): Outcome {
  const facts = context.factsOf(request);
  if (!facts) return refuse(GONE);
  const earlier = releaseOf(desk, request);
  const risks = heldRisks(facts);
  const isAnswered = risks.every((risk) => earlier.waivedRisks.includes(risk));
  const reason = request.reason || (isAnswered ? earlier.reason : undefined);
  const momentIds = holdObstacle(desk, request, request.holds, facts)
    ? earlier.waivedMoments
    : context.cancelledMomentsOf(request).map(({ id }) => id);
  const fault =
    overtaken(desk, request) ??
    (facts.version === request.version ? undefined : `${CHANGED} Read it again.`) ??
    fixedObstacle(desk, request, facts) ??
    (request.holds.length + risks.length + momentIds.length > 0 ? undefined : 'Nothing holds it.') ??
    (isAnswered || reason ? undefined : `It is held as a risk (${risks.join(', ')}). ${GIVE_REASON}`);
  if (fault) return refuse(fault);
  return mark(
    desk,
    request,
    { decision: 'released', waived: request.holds, waivedMoments: momentIds, waivedRisks: risks, reason },
    context,
  );
}

/** Sends a post back to review. Unlike undo, it does not restore an approval that a rejection cancelled. */
export function reopen(desk: DeskState, request: Deciding): Outcome {
  const fault = overtaken(desk, request) ?? (request.seen ? undefined : 'It has no decision to take back.');
  if (fault) return refuse(fault);
  if (request.seen === 'approved')
    return withdraw(desk, (item) => item.mode === desk.mode && isSamePost(item, request));
  const isLifted = (made: Mark) =>
    isSamePost(made, request) && (made.mode === desk.mode || made.decision === 'rejected');
  return { ...desk, marks: new Map([...desk.marks].filter(([, made]) => !isLifted(made))) };
}
