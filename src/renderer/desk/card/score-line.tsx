import { Cpu, Frown, Heart, Meh, Shield, Smile, TrendingUp, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Card } from '../../../shared/contract/queues.ts';
import { moodOf } from '../../../shared/scores.ts';
import { Attention } from '../../../shared/worth.ts';
import { capital, compact, count, estimate, percent } from '../../text/format.ts';

export const MOOD_ICONS = { positive: Smile, neutral: Meh, negative: Frown };
export const MODALITIES = Attention.keyof().options;

export function ScoreLine({
  card: { scores, predictedLikes, refitted, post },
  children,
}: {
  card: Card;
  children: ReactNode;
}) {
  const mood = moodOf(scores.sentiment);
  const MoodIcon = MOOD_ICONS[mood];
  const LaneIcon = scores.lane === 'full' ? Cpu : Zap;
  return (
    <div className="score-line figure">
      <Score
        className="score-likes"
        label={`Predicted likes${refitted ? '' : ', a relative estimate'}: ${count(predictedLikes)}`}
      >
        <TrendingUp />
        {estimate(predictedLikes)}
      </Score>
      {post.likes !== undefined && (
        <Score label={`Real likes: ${count(post.likes)}`}>
          <Heart />
          {compact(post.likes)}
        </Score>
      )}
      <Score className={`mood-${mood}`} label={`${capital(mood)} mood`}>
        <MoodIcon />
      </Score>
      <Score label={`Toxicity ${percent(scores.toxicity)}`}>
        <Shield />
        {percent(scores.toxicity)}
      </Score>
      <span className="push">{children}</span>
      <Score
        className="attention-bar"
        label={`Attention: ${MODALITIES.map((name) => `${name} ${percent(scores.attention[name])}`).join(', ')}`}
      >
        {MODALITIES.map((name) => (
          <i key={name} style={{ flexGrow: scores.attention[name], background: `var(--${name})` }} />
        ))}
      </Score>
      <Score label={`Scored by the ${scores.lane} lane`}>
        <LaneIcon />
      </Score>
    </div>
  );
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
