import { GIVE_REASON, RELEASE_FIRST } from '../../shared/contract/desk.ts';
import type { InputOf } from '../../shared/contract/index.ts';
import type { Card, Decision, Inspection } from '../../shared/contract/queues.ts';
import { call } from '../core/connection.ts';
import { queryClient } from '../core/query-client.ts';
import { askRejectReason } from '../lab/desk/reject-reason.tsx';
import { createStore } from '../ui/store.ts';
import { toast, toastError } from '../ui/toast.tsx';
import { lastDecision, send } from './air-state.ts';
import { askReleaseReason } from './release-reason.tsx';
import { preparing } from './segments/open-segment.ts';

export type Verdict = 'approve' | 'preview' | 'reject' | 'release' | 'reopen' | 'block';

const BECOMES: Partial<Record<Verdict, Decision>> = {
  approve: 'approved',
  preview: 'approved',
  reject: 'rejected',
  release: 'released',
};
/** How long the screen may take to show a decision that this desk has made. */
const LAG_MS = 1500;
const SLOW_MS = 1000;

/** How many posts are on their way into preview. No take is sent meanwhile: it would air the one before. */
export const cueing = createStore(0);

/** Quick presses on one post reach the core in their order, although an approval waits for the encoder. */
const pending = new Map<string, Promise<void>>();

/** A card that has left its queue is no longer refreshed, but the inspector's copy is. */
function shownDecision(matchId: number, card: Card) {
  const inspected = queryClient.getQueryState<Inspection>(['inspect', { matchId, postId: card.post.id }]);
  return (inspected?.data && !inspected.isInvalidated ? inspected.data : card).decision;
}

async function approve(request: InputOf<'desk/approve'>, offerRelease: () => void) {
  const message = 'The approval is waiting for the encoder to check the post.';
  const slow = setTimeout(toast, SLOW_MS, { message });
  if (request.preview) cueing.set(cueing.get() + 1);
  const isDone = await call('desk/approve', request).then(
    ({ segments, currentSegmentId }) => {
      // An editor who expects it in preview would otherwise take the post that is there.
      const later = segments.find(({ id }) => id === request.segmentId && id !== currentSegmentId);
      if (later) toast({ message: `Approved for ${later.name}, not for now.` });
      return true;
    },
    (error: Error) => {
      if (!error.message.endsWith(RELEASE_FIRST)) toastError(error);
      else toast({ tone: 'warning', message: error.message, action: { label: 'Release', run: offerRelease } });
      return false;
    },
  );
  if (request.preview) cueing.set(cueing.get() - 1);
  clearTimeout(slow);
  return isDone;
}

/** The core knows whether a release needs a reason, so it is asked first. */
const release = (request: InputOf<'desk/release'>, text: string) =>
  call('desk/release', request).then(
    () => true,
    async (error: Error) => {
      if (!error.message.endsWith(GIVE_REASON)) return (toastError(error), false);
      const reason = await askReleaseReason(text, error.message.replace(GIVE_REASON, ''));
      return reason !== undefined && send('desk/release', { ...request, reason });
    },
  );

export function decide(verdict: Verdict, matchId: number, card: Card, momentId?: string) {
  const { post, version } = card;
  const shown = shownDecision(matchId, card);
  // A post that is wanted in preview is wanted now, whichever segment this desk is preparing.
  const segmentId = verdict === 'approve' ? (preparing.get() ?? undefined) : undefined;
  const run = async () => {
    const latest = lastDecision.get();
    const own = latest?.postId === post.id && performance.now() - latest.atMs < LAG_MS ? latest : undefined;
    const request = { matchId, postId: post.id, version, momentId, seen: own?.decision ?? shown };
    const isDone = await (verdict === 'approve' || verdict === 'preview'
      ? approve({ ...request, segmentId, preview: verdict === 'preview' }, () =>
          decide('release', matchId, card, momentId),
        )
      : verdict === 'release'
        ? release(request, post.text)
        : send(`desk/${verdict}`, request));
    const decision = isDone ? BECOMES[verdict] : undefined;
    lastDecision.set(decision && { postId: post.id, decision, atMs: performance.now() });
    if (pending.get(post.id) === turn) pending.delete(post.id);
    if (isDone) askRejectReason(verdict === 'reject' ? post : undefined);
    if (isDone && verdict === 'block') {
      const whom = post.author?.handle ? `@${post.author.handle}` : (post.author?.name ?? 'The author');
      toast({ message: `${whom} is blocked. Settings lists the blocked authors.` });
    }
  };
  const turn = (pending.get(post.id) ?? Promise.resolve()).then(run);
  pending.set(post.id, turn);
}

export async function undo() {
  await Promise.all(pending.values());
  lastDecision.set(undefined);
  askRejectReason();
  await call('desk/undo', {}).then(({ undone }) => toast({ message: undone }), toastError);
}
