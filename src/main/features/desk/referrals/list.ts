import type { ReferredPost } from '../../../../shared/contract/referrals.ts';
import type { Services } from '../../../live/services.ts';
import type { Desk } from '../desk.ts';
import { decisionsIn } from '../rules/decisions.ts';
import { type Referral, stateOf } from './referrals.ts';

const ANSWERS_LISTED = 50;

/** The referred posts that are still stored, as they now stand. */
export function listReferrals({ posts, matches }: Services, desk: Desk): ReferredPost[] {
  const context = desk.context();

  function listed(referral: Referral): ReferredPost | [] {
    const { postId, question, answer } = referral;
    const stored = posts.byId(postId);
    const matchIds = stored ? matches.idsWith(stored.key) : [];
    // It may have been referred in a replay that has ended.
    const matchId = matchIds.includes(referral.matchId) ? referral.matchId : matchIds[0];
    const facts = matchId && context.factsOf({ matchId, postId });
    if (!facts) return [];
    const { post, version, hash, checked } = facts;
    return {
      matchId,
      match: desk.matchNames.titleOf(matchId),
      post,
      version,
      held: checked?.holds ?? [],
      flags: checked?.flags ?? [],
      riskWords: checked?.riskWords ?? [],
      decision: decisionsIn(desk.state, matchId).get(postId)?.decision,
      state: stateOf(referral, hash),
      question,
      answer: answer && { verdict: answer.verdict, by: answer.by, atMs: answer.atMs, note: answer.note },
    };
  }

  const { all } = desk.referrals;
  const answered = all.filter(({ answer }) => answer).slice(-ANSWERS_LISTED);
  const found = [...all.filter(({ answer }) => !answer), ...answered.toReversed()].flatMap(listed);
  return found.toSorted((a, b) => Number(b.state === 'waiting') - Number(a.state === 'waiting'));
}
