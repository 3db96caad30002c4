import './inspector.css';
import { ScanSearch } from 'lucide-react';
import { memo } from 'react';
import { goTo } from '../../core/navigation.ts';
import { may } from '../../core/role.ts';
import { useCore } from '../../core/use-core.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { PostLesson, useExplanation } from '../../lab/desk/post-lesson.tsx';
import { SENTENCE_OF, decimal } from '../../lab/figures.ts';
import { compact, count, estimate } from '../../text/format.ts';
import { cautionsOf, ownLikesLabel } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { useStore } from '../../ui/store.ts';
import { type CurrentCard, currentCard, leadingScoreOf, useDesk } from '../desk-context.ts';
import { AttentionWeights } from './attention-weights.tsx';
import { Checks, RelevanceEvidence } from './checks.tsx';
import { MarkedText } from './marked-text.tsx';
import { MeritSum } from './merit-sum.tsx';

export const Inspector = memo(function Inspector() {
  const current = useStore(currentCard);
  return (
    <aside className="inspector" aria-label="Inspector" data-scrolls>
      {current ? (
        <Explanation {...current} />
      ) : (
        <Empty icon={ScanSearch} title="Why this rank">
          Choose a post, or move with <KeyHint action="post.next" /> and <KeyHint action="post.previous" />, to see what
          the model weighed.
        </Empty>
      )}
    </aside>
  );
});

function Explanation({ card, view, rank }: CurrentCard) {
  const { matchId } = useDesk();
  const query = useCore('inspect', { matchId, postId: card.post.id }, { keepPrevious: true });
  const { explanation, matchMean, error } = useExplanation({ matchId, postId: card.post.id });
  const score = leadingScoreOf(view);
  if (query.error || !query.data) return <Unanswered query={query} what="the explanation" />;
  const { post, predictedLikes, refitted, scores, model } = query.data;
  return (
    <div aria-busy={query.isPlaceholderData} data-post-id={post.id}>
      <section className="block">
        <div className="row">
          <h2 className="eyebrow">Why this rank</h2>
          {post.network === 'sample' && <Badge>Sample</Badge>}
          <span className="note figure push">No. {rank}</span>
        </div>
        <p className="inspector-post" dir="auto">
          {explanation?.post.text === post.text ? <MarkedText explanation={explanation} score={score} /> : post.text}
        </p>
        <p className="inspector-sentence" aria-busy={!explanation && !error}>
          {error?.message ?? explanation?.[SENTENCE_OF[score]] ?? 'Measuring what moves its scores…'}
        </p>
        <dl className="inspector-likes">
          <div>
            <dt>Worth</dt>
            <dd data-leads={score === 'worth'}>{decimal(scores.worth, 2)}</dd>
          </div>
          <div>
            <dt>Predicted likes</dt>
            <dd
              data-leads={score === 'engagement'}
              title={`${count(predictedLikes)}: ${refitted ? 'set to this network’s real counts' : 'a relative estimate'}`}
            >
              {estimate(predictedLikes)}
            </dd>
          </div>
          {post.likes !== undefined && (
            <div>
              <dt>{ownLikesLabel(post)}</dt>
              <dd title={count(post.likes)}>{compact(post.likes)}</dd>
            </div>
          )}
        </dl>
        {score === 'worth' && <MeritSum card={card} />}
        {cautionsOf(card).map(({ label, meaning }) => (
          <Notice key={label} tone="warning">
            <b>{label}.</b> {meaning}
          </Notice>
        ))}
      </section>
      <AttentionWeights inspection={query.data} score={score} matchMean={matchMean} />
      <RelevanceEvidence inspection={query.data} />
      <Checks inspection={query.data} />
      {may('lab/overview') && <PostLesson matchId={matchId} postId={post.id} onOpenLab={() => goTo('lab')} />}
      <p className="block note" title={`Model ${model}`}>
        Scored by the {scores.lane} lane.
      </p>
    </div>
  );
}
