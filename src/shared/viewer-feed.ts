import type { AirPost } from './air.ts';

/** A page that hears nothing for two of these empties itself. */
export const FEED_HEARTBEAT_MS = 5000;

/** Its pictures are paths under `/feed/`, which need the token too. */
export type FeedPost = AirPost & { topic: string; avatar?: string; picture?: string };

export interface FeedSlate {
  /** To send back with an engagement. It is absent while there is nothing to show. */
  matchId?: number;
  posts: FeedPost[];
  /** Send it back as `after` to get posts that the viewer has not been served since this slate. */
  cursor: number;
}
