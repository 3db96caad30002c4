import './inspector.css';
import { ScanSearch } from 'lucide-react';
import { memo } from 'react';
import { goTo } from '../../core/navigation.ts';
import { useCore } from '../../core/use-core.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { PostLesson, PostSentence } from '../../lab/desk/post-lesson.tsx';
import { compact, count, estimate } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { useStore } from '../../ui/store.ts';
import { type CurrentCard, currentCard, useDesk } from '../desk-context.ts';
import { AttentionWeights } from './attention-weights.tsx';
import { Checks, RelevanceEvidence } from './checks.tsx';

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
  if (query.error || !query.data) return <Unanswered query={query} what="the explanation" />;
  const { post, predictedLikes, held, scores, model } = query.data;
  return (
    <div aria-busy={query.isPlaceholderData} data-post-id={post.id}>
      <section className="block">
        <div className="row">
          <h2 className="eyebrow">Why this rank</h2>
          {post.network === 'sample' && <Badge>Sample</Badge>}
          <span className="note figure push">No. {rank}</span>
        </div>
        <p className="inspector-post" dir="auto">
          <b>
            <bdi>{post.author?.name || post.author?.handle}</bdi>
          </b>{' '}
          {post.text}
        </p>
        <dl className="inspector-likes">
          <div>
            <dt>Predicted likes</dt>
            <dd className="is-predicted" title={count(predictedLikes)}>
              {estimate(predictedLikes)}
            </dd>
          </div>
          {post.likes !== undefined && (
            <div>
              <dt>Real likes</dt>
              <dd title={count(post.likes)}>{compact(post.likes)}</dd>
            </div>
          )}
        </dl>
        <p className="note">
          {query.data.refitted ? 'Set to this network’s real counts' : 'A relative estimate'}
          {view === 'reactions' ? '. In Reactions, strength of feeling counts for more.' : ', for ranking posts.'}
        </p>
        <PostSentence matchId={matchId} postId={post.id} />
        {held.map((reason) => (
          <Notice key={reason} tone="warning">
            <b>Held: {HOLD_LABELS[reason].label}.</b> {HOLD_LABELS[reason].meaning}
          </Notice>
        ))}
      </section>
      <AttentionWeights inspection={query.data} />
      <RelevanceEvidence inspection={query.data} />
      <Checks inspection={query.data} />
      <PostLesson matchId={matchId} postId={post.id} onOpenLab={() => goTo('lab')} />
      <p className="block note" title={`Model ${model}`}>
        Scored by the {scores.lane} lane.
      </p>
    </div>
  );
}
