import { Check } from 'lucide-react';
import { useState } from 'react';
import type { ReferredPost } from '../../shared/contract/referrals.ts';
import { send } from '../air/air-state.ts';
import { ReferralBadge } from '../air/referrals.tsx';
import { may } from '../core/role.ts';
import { PostBody } from '../desk/card/post-body.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { AnswerForm, Author, Said } from './referral-parts.tsx';

export function AnsweredPost({ referral }: { referral: ReferredPost }) {
  const { matchId, post, version, decision, state, answer } = referral;
  const [changing, setChanging] = useState<ReferredPost['state']>();
  const approve = () => send('desk/approve', { matchId, postId: post.id, version, seen: decision });
  const canApprove = state === 'cleared' && decision !== 'approved' && decision !== 'rejected' && may('desk/approve');
  return (
    <li className="referred-post" data-post-id={post.id}>
      <div className="stack">
        <Author referral={referral} />
        <PostBody post={post} />
      </div>
      <div className="stack referred-side">
        <div className="row">
          <ReferralBadge referral={referral} />
          {decision === 'approved' && <Badge icon={Check}>Approved</Badge>}
          <div className="row push">
            {may('desk/answer') && (
              <Button
                small
                tone="quiet"
                aria-expanded={changing === state}
                onClick={() => setChanging(changing === state ? undefined : state)}
              >
                Change the answer
              </Button>
            )}
            {canApprove && (
              <Button small icon={Check} onClick={approve}>
                Approve
              </Button>
            )}
          </div>
        </div>
        {answer && <Said verb="answered" note={answer} />}
        {changing === state && <AnswerForm referral={referral} />}
      </div>
    </li>
  );
}
