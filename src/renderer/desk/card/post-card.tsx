import './post-card.css';
import { Layers } from 'lucide-react';
import { memo } from 'react';
import type { Card } from '../../../shared/contract/queues.ts';
import type { NetworkScore } from '../../lab/figures.ts';
import { count } from '../../text/format.ts';
import { Byline } from './byline.tsx';
import { CardActions, DecisionBadge } from './card-actions.tsx';
import { CardHolds } from './card-holds.tsx';
import { Departure } from './departure.tsx';
import { PostBody } from './post-body.tsx';
import { ScoreLine } from './score-line.tsx';

interface PostCardProps {
  card: Card;
  /** The one that orders its list. */
  score: NetworkScore;
  selected: boolean;
  tabStop: boolean;
  /** It has left the queue, and keeps its place only so that the list holds still. */
  departed: boolean;
  onSelect(cursor: { postId: string }): void;
  onSimilar(postId: string): void;
}

export const PostCard = memo(function PostCard({
  card,
  score,
  selected,
  tabStop,
  departed,
  onSelect,
  onSimilar,
}: PostCardProps) {
  const { post, similar } = card;
  return (
    <article
      className="card"
      data-post-id={post.id}
      data-departed={departed}
      aria-current={selected}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard moves from card to card, as in a feed
      tabIndex={tabStop ? 0 : -1}
      onFocusCapture={() => selected || onSelect({ postId: post.id })}
    >
      <Byline post={post} />
      <PostBody post={post} marked={card.flags.length > 0 ? card.scores.riskWords : undefined} />
      <CardHolds card={card} />
      <ScoreLine card={card} score={score}>
        {departed && <Departure postId={post.id} />}
        {!departed && <DecisionBadge card={card} />}
        {!departed && !card.decision && similar > 0 && (
          <button
            type="button"
            className="card-similar"
            tabIndex={selected ? 0 : -1}
            onClick={() => onSimilar(post.id)}
          >
            <Layers />+{count(similar)} similar
          </button>
        )}
      </ScoreLine>
      {!departed && <CardActions card={card} selected={selected} />}
    </article>
  );
});
