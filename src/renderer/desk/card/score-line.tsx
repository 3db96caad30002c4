import { ArrowDown, Frown, Heart, Meh, Shield, Smile, TrendingUp, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Card } from '../../../shared/contract/queues.ts';
import { ADJUSTMENT_LABELS, sumOf } from '../../../shared/merit.ts';
import { moodOf } from '../../../shared/scores.ts';
import { CAUSE_WORDS, causeOf, gradeWordOf } from '../../../shared/worth-words.ts';
import { Group } from '../../../shared/worth.ts';
import { type NetworkScore, changeOf, decimal, signed } from '../../lab/figures.ts';
import { capital, compact, count, estimate, percent } from '../../text/format.ts';
import { ownLikesLabel } from '../../text/labels.ts';

export const MOOD_ICONS = { positive: Smile, neutral: Meh, negative: Frown };

const SHORT_NAMES: Record<Group, string> = { text: 'Text', categorical: 'Cat.', numerical: 'Num.' };
/** A smaller contribution, or a lower toxicity, would only be noise on a card. */
const NOTABLE = { contribution: 0.05, toxicity: 0.1 };

/** It starts with the score that orders the list. What the card has no room for drops off the end. */
export function ScoreLine({ card, score, children }: { card: Card; score: NetworkScore; children: ReactNode }) {
  const { scores, predictedLikes, refitted, post, adjustments } = card;
  const mood = moodOf(scores.sentiment);
  const MoodIcon = MOOD_ICONS[mood];
  const likes = (
    <Score
      className="score-likes"
      label={`Predicted likes${refitted ? '' : ', a relative estimate'}: ${count(predictedLikes)}`}
    >
      <TrendingUp />
      {estimate(predictedLikes)}
    </Score>
  );
  return (
    <div className="score-line figure">
      <div className="score-parts">
        {score === 'engagement' && likes}
        <Worth scores={scores} />
        {adjustments.length > 0 && (
          <Score label={`Moved down: ${adjustments.map(({ reason }) => ADJUSTMENT_LABELS[reason]).join('; ')}`}>
            <ArrowDown /> <b data-way="down">{signed(sumOf(adjustments), 2)}</b>
          </Score>
        )}
        <Contributions scores={scores} score={score} />
        {score === 'worth' && likes}
        {post.likes !== undefined && (
          <Score label={`${ownLikesLabel(post)}: ${count(post.likes)}`}>
            <Heart />
            {compact(post.likes)}
          </Score>
        )}
      </div>
      {children}
      {scores.toxicity >= NOTABLE.toxicity && (
        <Score label={`Toxicity ${percent(scores.toxicity)}`}>
          <Shield />
          {percent(scores.toxicity)}
        </Score>
      )}
      <Score className={`mood-${mood}`} label={`${capital(mood)} mood`}>
        <MoodIcon />
      </Score>
      {scores.lane === 'fast' && (
        <Score label="Scored by the fast lane so far">
          <Zap />
        </Score>
      )}
    </div>
  );
}

function Worth({ scores }: Pick<Card, 'scores'>) {
  const [grade, cause] = [gradeWordOf(scores.worth), causeOf(scores)];
  const why = cause ? `: it looks like ${CAUSE_WORDS[cause].phrase}` : '';
  return (
    <Score
      className={`score-worth is-${grade.toLowerCase()}`}
      label={`Worth ${decimal(scores.worth, 2)} of 3, ${grade.toLowerCase()}${why}`}
    >
      <b>{grade}</b> {cause ? CAUSE_WORDS[cause].label : decimal(scores.worth, 2)}
    </Score>
  );
}

/** The groups that moved a score, the largest first. */
function Contributions({ scores, score }: Pick<Card, 'scores'> & { score: NetworkScore }) {
  return Group.options
    .map((group) => ({ group, ...changeOf(score, scores.why[score][group]) }))
    .filter(({ size }) => Math.abs(size) >= NOTABLE.contribution)
    .toSorted((a, b) => Math.abs(b.size) - Math.abs(a.size))
    .map(({ group, text, way }) => (
      <Score
        key={group}
        label={`${capital(group)} features: ${text} in ${score === 'worth' ? 'worth' : 'predicted likes'}`}
      >
        {SHORT_NAMES[group]} <b data-way={way}>{text}</b>
      </Score>
    ));
}

/** An icon and a figure for the eye; the same in words for a tooltip and a screen reader. */
function Score({ label, className = '', children }: { label: string; className?: string; children: ReactNode }) {
  return (
    <span title={label}>
      <span className={`score ${className}`} aria-hidden>
        {children}
      </span>
      <span className="unseen">{label}.</span>
    </span>
  );
}
