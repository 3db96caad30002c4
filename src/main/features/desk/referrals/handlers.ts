import type { deskContract } from '../../../../shared/contract/desk.ts';
import type { Caller, Handlers } from '../../../../shared/contract/operation.ts';
import type { referralsContract } from '../../../../shared/contract/referrals.ts';
import { RefusedError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import type { Desk } from '../desk.ts';
import { cut } from '../rules/air.ts';
import { CHANGED, GONE, fixedObstacle, holdObstacle } from '../rules/checks.ts';
import { decisionsIn } from '../rules/decisions.ts';
import type { PostRef } from '../rules/state.ts';
import { viewOf } from '../view.ts';
import { listReferrals } from './list.ts';
import { type Referral, stateOf } from './referrals.ts';

type Decisions = Pick<Handlers<typeof deskContract>, 'desk/reject' | 'desk/release' | 'desk/reopen'>;

export function referralHandlers(
  services: Services,
  desk: Desk,
  decide: Decisions,
): Handlers<typeof referralsContract> {
  const { db, events } = services;
  const { referrals } = desk;

  // A deleted or edited post must leave the reviewer's screen too.
  const announce = (postIds: readonly string[]) => postIds.some((id) => referrals.of(id)) && events.notify('desk');
  events.on('erased', announce);
  events.on('unsaved', announce);
  events.on('revised', (postId) => announce([postId]));

  function factsOf(post: PostRef) {
    const facts = desk.context().factsOf(post);
    if (!facts) throw new RefusedError(GONE);
    return facts;
  }

  const decisionOn = ({ matchId, postId }: PostRef) => decisionsIn(desk.state, matchId).get(postId)?.decision;

  /** Stores a referral with its line of the log, and takes off air whatever it now bars. */
  function record(referral: Referral, hash: string, caller: Caller, detail: string) {
    const { postId, question, answer } = referral;
    const { by, atMs } = answer ?? question;
    db.durably(() => {
      referrals.put(referral);
      const action = answer ? 'answer' : 'refer';
      desk.log.append({ action, mode: desk.state.mode, post: { postId, hash }, by, atMs, outputs: '', detail });
    });
    desk.pull(caller, 'Referred to the reviewer.', (state, context) =>
      state.onAir && context.factsOf(state.onAir.item)?.referral ? cut(state) : state,
    );
    desk.record();
  }

  return {
    referrals: () => ({ referrals: listReferrals(services, desk) }),

    'desk/refer'({ note, ...post }, caller) {
      const { hash } = factsOf(post);
      const earlier = referrals.of(post.postId);
      if (earlier && !earlier.answer) throw new RefusedError(`Already referred by ${earlier.question.by}.`);
      record({ ...post, question: { by: caller.name, atMs: Date.now(), note } }, hash, caller, note);
      return viewOf(desk);
    },

    async 'desk/answer'({ verdict, note, seen, version, ...post }, caller) {
      const facts = factsOf(post);
      const referral = referrals.of(post.postId);
      if (!referral) throw new RefusedError('It has not been referred.');
      const state = stateOf(referral, facts.hash);
      if (facts.version !== version) throw new RefusedError(`${CHANGED} Read it again.`);
      if (state !== seen)
        throw new RefusedError(
          state === 'waiting' ? 'It has been referred again.' : `Already ${state} by ${referral.answer!.by}.`,
        );

      const {
        hash,
        post: { author },
      } = facts;
      const answer = { verdict, by: caller.name, atMs: Date.now(), note, hash };
      record({ ...referral, answer }, hash, caller, `${verdict === 'cleared' ? 'Cleared' : 'Refused'}: ${note}`);
      desk.notify(`${caller.name} ${verdict} ${author?.handle ? `@${author.handle}’s` : 'a'} post: ${note}`);
      events.notify('desk');

      if (verdict === 'refused') return decide['desk/reject']({ ...post, seen: decisionOn(post) }, caller);
      if (state === 'refused' && decisionOn(post) === 'rejected')
        await decide['desk/reopen']({ ...post, seen: 'rejected' }, caller);
      const now = factsOf(post);
      const hasRisk = holdObstacle(desk.state, { ...post, version }, [], now) !== undefined;
      if (hasRisk && decisionOn(post) !== 'rejected' && !fixedObstacle(desk.state, post, now))
        await decide['desk/release']({ ...post, version, seen: decisionOn(post), reason: note }, caller);
      return viewOf(desk);
    },
  };
}
