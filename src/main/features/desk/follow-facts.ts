import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { CORE, type Desk } from './desk.ts';
import { cut } from './rules/air.ts';
import { GONE, momentHold, onAirObstacle, whyCancelled } from './rules/checks.ts';
import { type Approval, forgetMatch, postOnAir, withdraw, without } from './rules/state.ts';

const PATROL_MS = 1000;

/** Pulls approvals when the facts behind them change, before the command that changed them returns. */
export function followFacts(services: Services, desk: Desk) {
  const { background, events, fullLane } = services;

  // New models, or a fresh profile, leave an approved post without the best lane's scores, and it cannot air until then.
  const checkAgain = background.job('Checking the rundown again', async () => {
    if (desk.state.rundown.length > 0) await fullLane.ensure(desk.state.rundown.map(({ postKey }) => postKey));
    return false;
  });

  function cancel(item: Approval, reason: string) {
    // A notice must not keep the handle of a deleted post.
    const whose = reason === GONE || !item.post.handle ? '' : ` of ${item.post.handle}’s post`;
    const wasOnAir = desk.state.onAir?.item.id === item.id;
    if (item.mode === desk.state.mode && (wasOnAir || item.airedMs === undefined))
      desk.notify(`${wasOnAir ? 'Pulled from air, and approval' : 'Approval'}${whose} cancelled. ${reason}`);
    desk.pull(CORE, reason, (state) => withdraw(state, ({ id }) => id === item.id));
  }

  function review(items: readonly Approval[]) {
    const context = desk.context();
    for (const item of items) {
      const reason = whyCancelled(item, context.factsOf(item));
      if (reason) cancel(item, reason);
    }
    const onAir = postOnAir(desk.state);
    const reason = onAir && onAirObstacle(desk.state, onAir, context.factsOf(onAir));
    if (reason) {
      desk.notify(`Pulled from air. ${reason}`);
      desk.pull(CORE, reason, cut);
    }
    desk.record();
  }

  function reviewPosts(ids: readonly string[]) {
    const isTouched = ({ postId, quotedId = '' }: Approval) => ids.includes(postId) || ids.includes(quotedId);
    const touched = desk.state.rundown.filter(isTouched);
    if (touched.length > 0) review(touched);
    // An earlier try at this delete may have pulled an approval, and failed to store that.
    else desk.record();
  }

  function reviewMoments() {
    const context = desk.context();
    for (const item of desk.state.rundown) {
      const reason = context.factsOf(item) && momentHold(desk.state, item, context);
      if (reason) cancel(item, reason);
    }
    desk.record();
  }

  events.on('assessed', (keys) => {
    const touched = desk.state.rundown.filter(({ postKey }) => keys.includes(postKey));
    if (touched.length === 0) return;
    review(touched);
    events.notify('desk');
    void checkAgain();
  });
  events.on('erased', reviewPosts);
  events.on('unsaved', reviewPosts);
  events.on('revised', (postId) => {
    const lapsed = [...desk.state.marks].filter(([, mark]) => mark.postId === postId && mark.decision === 'released');
    for (const [name] of lapsed) desk.pull(CORE, '', (state) => ({ ...state, marks: without(state.marks, name) }));
    desk.record();
  });
  events.on('settings', () => {
    review([]);
    void checkAgain();
  });
  events.on('change', (topic) => topic === 'moments' && reviewMoments());
  // First, so that a refusal comes before any other feature has let go of the match.
  events.prependListener('match-deleting', (matchId) => {
    const { mode, rundown } = desk.state;
    if (mode === 'live' && rundown.some((item) => item.matchId === matchId && item.mode === 'live'))
      throw new RefusedError('The desk is live with posts of this match. Switch to rehearsal before you delete it.');
    if (mode === 'live' && desk.state.onAir?.item.matchId === matchId)
      throw new RefusedError('A graphic of this match is on air. Clear it before you delete the match.');
    desk.decide(CORE, 'Its match was deleted.', (state) => forgetMatch(state, matchId));
  });

  // No event tells of a quoted post that is deleted without ever having been stored, or of a disk that has room again.
  const patrol = setInterval(() => {
    const onAir = postOnAir(desk.state);
    review(onAir ? [onAir] : []);
    void checkAgain();
  }, PATROL_MS).unref();
  background.signal.addEventListener('abort', () => clearInterval(patrol));

  review(desk.state.rundown);
  reviewMoments();
  void checkAgain();
}
