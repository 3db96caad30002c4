import type { ReferredPost } from '../../shared/contract/referrals.ts';
import { may } from '../core/role.ts';
import { CardHolds } from '../desk/card/card-holds.tsx';
import { PostBody } from '../desk/card/post-body.tsx';
import { Notice } from '../ui/notice.tsx';
import { AnswerForm, Author, Said } from './referral-parts.tsx';

export function WaitingPost({ referral }: { referral: ReferredPost }) {
  const { post, flags, riskWords, question, answer } = referral;
  return (
    <li className="referred-post" data-post-id={post.id}>
      <div className="stack">
        <Author referral={referral} />
        <PostBody post={post} marked={flags.length > 0 ? riskWords : undefined} />
        <CardHolds card={referral} />
        {answer && <Notice tone="warning">It has changed since {answer.by} cleared it.</Notice>}
      </div>
      <div className="stack referred-side">
        <Said verb="asked" note={question} />
        {may('desk/answer') && <AnswerForm referral={referral} />}
      </div>
    </li>
  );
}
