import { z } from 'zod';
import { Post } from '../post.ts';
import { RiskFlag } from '../risks.ts';
import { CREW, RELEASES_RISKS } from '../roles.ts';
import { HoldReason } from '../scores.ts';
import { LONGEST_REASON, OfPost, act, version } from './desk.ts';
import { Nothing, query } from './operation.ts';
import { Decision } from './queues.ts';

export const Verdict = z.enum(['cleared', 'refused']);
export type Verdict = z.infer<typeof Verdict>;

/** A cleared post that has changed since is `waiting` again. */
export const ReferralState = z.enum(['waiting', ...Verdict.options]);
export type ReferralState = z.infer<typeof ReferralState>;

const Note = z.object({ by: z.string(), atMs: z.number(), note: z.string() });
export type Note = z.infer<typeof Note>;

export const ReferredPost = OfPost.omit({ postId: true }).extend({
  match: z.string(),
  post: Post,
  version,
  held: z.array(HoldReason),
  flags: z.array(RiskFlag),
  riskWords: z.array(z.string()),
  decision: Decision.optional(),
  state: ReferralState,
  question: Note,
  answer: Note.extend({ verdict: Verdict }).optional(),
});
export type ReferredPost = z.infer<typeof ReferredPost>;

const note = z.string().trim().min(1, 'Write a note.').max(LONGEST_REASON).describe('The as-run log keeps it.');

export const referralsContract = {
  referrals: query({
    summary: 'The referred posts: those that wait, oldest first, and then the latest answers.',
    input: Nothing,
    output: z.object({ referrals: z.array(ReferredPost) }),
    topics: ['desk', 'settings', 'matches'],
    roles: CREW,
  }),
  'desk/refer': act(
    'Send a post to the reviewer. It leaves the air, and cannot air in any match or mode until it is cleared.',
    OfPost.extend({ note }),
    ['editor'],
  ),
  'desk/answer': act(
    'Clear a referred post, which also releases its risks, or refuse it, which also rejects it.',
    OfPost.extend({
      version,
      verdict: Verdict,
      note,
      seen: ReferralState.default('waiting').describe(
        'The state that the caller sees. If it has another, this is refused.',
      ),
    }),
    RELEASES_RISKS,
  ),
};
