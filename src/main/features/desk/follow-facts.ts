import type { Moment } from '../../../shared/match.ts';
import { timeOf } from '../../../shared/post.ts';
import { RefusedError } from '../../base/errors.ts';
import { momentFitter, momentSpan } from '../../football/moments/moment-fit.ts';
import type { Services } from '../../live/services.ts';
import { CORE, type Desk } from './desk.ts';
import { cut } from './rules/air.ts';
import { GONE, unfit, voided } from './rules/checks.ts';
import { type Approval, withdraw, without } from './rules/state.ts';

const PATROL_MS = 1000;

/** Pulls approvals when the facts behind them change, before the command that changed them returns. */
export function followFacts(services: Services, desk: Desk) {
  const { background, events, matches, moments, posts } = services;

  function cancel(item: Approval, reason: string) {
    // Nothing of a deleted post is kept, not even here.
    const whose = reason === GONE || !item.post.handle ? '' : ` of ${item.post.handle}’s post`;
    const wasOnAir = desk.state.onAir?.item.id === item.id;
    if (item.mode === desk.state.mode && (wasOnAir || item.airedMs === undefined))
      desk.notify(`${wasOnAir ? 'Pulled from air, and approval' : 'Approval'}${whose} cancelled. ${reason}`);
    desk.pull(CORE, reason, (state) => withdraw(state, ({ id }) => id === item.id));
  }

  function review(items: readonly Approval[]) {
    const context = desk.context();
    for (const item of items) {
      const reason = voided(desk.state, item, context.factsOf(item));
      if (reason) cancel(item, reason);
    }
    const onAir = desk.state.onAir?.item;
    const reason = onAir && unfit(desk.state, onAir, context.factsOf(onAir));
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

  function reviewOverturned(matchId: number, moment: Moment) {
    const all = moments.list(matchId).map((other) => (other.id === moment.id ? moment : other));
    const { fromMs, toMs } = momentSpan(moment, all);
    const fits = momentFitter(matches.get(matchId).match, moment, all);
    for (const item of desk.state.rundown) {
      const post = item.matchId === matchId ? posts.byKey(item.postKey)?.post : undefined;
      if (!post) continue;
      const timeMs = timeOf(post) ?? NaN;
      if (item.momentId === moment.id || (timeMs >= fromMs && timeMs <= toMs) || fits(post))
        cancel(item, 'Its moment was overturned.');
    }
    desk.record();
  }

  events.on('assessed', (keys) => {
    const touched = desk.state.rundown.filter(({ postKey }) => keys.includes(postKey));
    if (touched.length > 0) review(touched);
  });
  events.on('erased', reviewPosts);
  events.on('unsaved', reviewPosts);
  events.on('revised', (postId) => {
    const lapsed = [...desk.state.marks].filter(([, mark]) => mark.postId === postId && mark.decision === 'released');
    for (const [name] of lapsed) desk.pull(CORE, '', (state) => ({ ...state, marks: without(state.marks, name) }));
    desk.record();
  });
  events.on('settings', () => review([]));
  events.on('overturned', reviewOverturned);
  // First, so that a refusal comes before any other feature has let go of the match.
  events.prependListener('match-deleting', (matchId) => {
    const { mode, rundown } = desk.state;
    if (mode === 'live' && rundown.some((item) => item.matchId === matchId && item.mode === 'live'))
      throw new RefusedError('The desk is live with posts of this match. Switch to rehearsal before you delete it.');
    desk.decide(CORE, 'Its match was deleted.', (state) => ({
      ...withdraw(state, (item) => item.matchId === matchId),
      marks: new Map([...state.marks].filter(([, mark]) => mark.matchId !== matchId)),
    }));
  });

  // No event tells of a quoted post that is deleted without ever having been stored, or of a disk that has room again.
  const patrol = setInterval(() => review(desk.state.onAir ? [desk.state.onAir.item] : []), PATROL_MS).unref();
  background.signal.addEventListener('abort', () => clearInterval(patrol));

  review(desk.state.rundown);
}
