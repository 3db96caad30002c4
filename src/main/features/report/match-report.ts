import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import type { Funnel } from '../../../shared/contract/queues.ts';
import type { Match, Moment, Side } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { type Mood, moodOf } from '../../../shared/scores.ts';
import type { Entry } from '../../live/queues/match-index.ts';

export const POSTS_SHOWN = { match: 5, moment: 3 };

export interface TopPost {
  post: Post;
  predictedLikes: number;
  sentiment: number;
}

/** Everything on the page, as plain data. */
export interface MatchReport {
  match: Match;
  /** The posts are invented. */
  isSample: boolean;
  moments: (Moment & { top: TopPost[] })[];
  top: TopPost[];
  minutes: TimelineMinute[];
  funnel: Funnel;
  moods: Record<Side | 'neither', Record<Mood, number>>;
  /** Earliest first. Only a desk knows it. `text` is empty once the post is deleted or changed. */
  aired?: { at: string; mode: string; by: string; handle: string; text: string }[];
}

export const isStanding = ({ status }: Moment) => status !== 'dismissed';

/** Over the posts that pass the quality and relevance filters. */
export function moodsBySide(entries: readonly Entry[]): MatchReport['moods'] {
  const none = () => ({ positive: 0, neutral: 0, negative: 0 });
  const moods = { home: none(), away: none(), neither: none() };
  for (const { holds, side, sentiment } of entries) {
    if (holds === 0) moods[side ?? 'neither'][moodOf(sentiment)]++;
  }
  return moods;
}
