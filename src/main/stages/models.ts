import type { Post } from '../../shared/post.ts';
import type { Risk } from '../../shared/risks.ts';
import type { FeatureValue, OperatingPoint } from '../../shared/scores.ts';
import type { Appraisal } from '../../shared/worth.ts';
import type { Encoded, Projection } from '../ml/encoder/encoder.ts';

// What the pipeline asks of its learnt stages. Each works on the fast lane when it is given
// no embedding, and on the full lane when it is.

export interface PostEmbeddings {
  text: Encoded;
  /** Absent where the post's source has no bios. */
  bio?: Encoded;
}

/** An author's earlier posts that have like counts. */
export interface TrackRecord {
  posts: number;
  /** The mean of log10(likes + 1) over them. */
  meanLogLikes: number;
  /** Those of them that have media. */
  mediaPosts: number;
  /** The sum of how far each of those is above the mean. The others are as far below it. */
  mediaSurplus: number;
}

interface Stage {
  /** What it makes of an embedding first, for the encoder to work out in batches. */
  readonly projections: Projection[];
}

export interface Subject {
  post: Post;
  record?: TrackRecord;
  embeddings?: PostEmbeddings;
}

export interface EngagementModel extends Stage {
  predict(subjects: readonly Subject[]): Appraisal[];
  describe(post: Post, record?: TrackRecord): FeatureValue[];
}

export interface Moderator extends Stage {
  readonly operatingPoints: { toxicity: OperatingPoint[]; hate: OperatingPoint[] };
  screen(post: Post, embedding?: Encoded): { toxicity: number; hate: number };
}

export interface SentimentModel extends Stage {
  score(post: Post, embedding?: Encoded): number;
}

export interface RiskModel extends Stage {
  risksIn(text: string, embedding?: Encoded): Risk[];
  /** The few words of a text that most point to those risks. */
  wordsBehind(text: string, risks: readonly Risk[]): string[];
}

export interface Models {
  /** Changes whenever any of them does, so that stored scores can be told stale. */
  readonly id: string;
  /** The hub name or folder of the encoder that they share. */
  readonly encoder: string;
  /** The name of the user's active engagement model, if it is too old to serve and the shipped one stands in. */
  readonly outdated?: string;
  readonly engagement: EngagementModel;
  readonly moderator: Moderator;
  readonly sentiment: SentimentModel;
  readonly risks: RiskModel;
}
