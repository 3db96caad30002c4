import './referred.css';
import { Scale } from 'lucide-react';
import { useHasReviewer, useReferrals } from '../air/referrals.tsx';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { Page } from '../ui/page.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { AnsweredPost } from './answered-post.tsx';
import { WaitingPost } from './waiting-post.tsx';

export function ReferredScreen() {
  const query = useCore('referrals', {});
  if (!query.data) return <Unanswered query={query} what="the referred posts" />;
  const { waiting = [], answered = [] } = Object.groupBy(query.data.referrals, ({ state }) =>
    state === 'waiting' ? 'waiting' : 'answered',
  );
  const lead = `None of these can air until ${may('desk/answer') ? 'you clear' : 'the reviewer clears'} it. The oldest is first.`;
  return (
    <Page title="Referred" lead={lead}>
      {waiting.length > 0 ? (
        <ul className="referred-list" aria-label="Waiting">
          {waiting.map((referral) => (
            <WaitingPost key={`${referral.post.id} ${referral.version}`} referral={referral} />
          ))}
        </ul>
      ) : (
        <div className="referred-none">
          <Empty icon={Scale} title="Nothing is waiting">
            A post appears here as soon as an editor refers it.
          </Empty>
        </div>
      )}
      {answered.length > 0 && (
        <>
          <h2 className="eyebrow referred-heading">Answered</h2>
          <ul className="answered-list" aria-label="Answered">
            {answered.map((referral) => (
              <AnsweredPost key={referral.post.id} referral={referral} />
            ))}
          </ul>
        </>
      )}
    </Page>
  );
}

/** The screen is offered only where there is a reviewer, or a post that one has left behind. */
export function useIsReferring() {
  const [hasReviewer, referrals] = [useHasReviewer(), useReferrals()];
  return hasReviewer || referrals.some(({ state }) => state !== 'cleared');
}

export function WaitingCount() {
  const { length } = useReferrals().filter(({ state }) => state === 'waiting');
  return length > 0 && <span className="waiting-count figure">{length}</span>;
}
