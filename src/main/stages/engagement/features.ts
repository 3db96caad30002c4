import { DAY_MS } from '../../../shared/durations.ts';
import type { Author, Post } from '../../../shared/post.ts';
import type { TrackRecord } from '../models.ts';
import type { TextCounts } from './text-scan.ts';
import { logCount } from './track-record.ts';

/** A track record is shrunk as if it held one more post, of a usual one like. */
const USUAL_LOG_LIKES = 0.3;

/** What is known when a post appears. Its own like and repost counts are labels, so they are not here. */
export interface Facts {
  post: Pick<Post, 'createdAt' | 'media' | 'isReply' | 'quoted'>;
  author: Author;
  counts: TextCounts;
  record?: TrackRecord;
  accountDays?: number;
  /** The log10(likes + 1) that its wording would earn in a match. */
  wording: number;
  /** How far above its author's usual that wording would put it. Only a post with a track record needs one. */
  lift?: number;
}

export function factsOf(
  post: Post,
  counts: TextCounts,
  record: TrackRecord | undefined,
  wording: number,
  lift?: number,
): Facts {
  const { author = {}, createdAt } = post;
  const days = author.createdAt && createdAt ? (Date.parse(createdAt) - Date.parse(author.createdAt)) / DAY_MS : NaN;
  return { post, author, counts, record, wording, lift, accountDays: days >= 0 ? days : undefined };
}

interface Feature {
  name: string;
  /** In the thesis, and not one of Touchline's additions. */
  published?: true;
  /** Undefined where the source lacks the field. */
  of(facts: Facts): number | undefined;
}

export interface Categorical extends Feature {
  values: string[];
}

export interface Numerical extends Feature {
  /** Maps the value onto 0 to `steps`. Beyond those ends, the ends stand in. */
  scale(value: number): number;
  steps: number;
}

const flag = (name: string, of: (facts: Facts) => boolean | undefined, published?: true): Categorical => ({
  name,
  published,
  values: ['no', 'yes'],
  of(facts) {
    const value = of(facts);
    return value === undefined ? undefined : Number(value);
  },
});

const mediaOf = ({ post, counts }: Facts) => post.media?.length || counts.mediaLinks;

export const CATEGORICAL: Categorical[] = [
  {
    name: 'Hour of day (UTC)',
    published: true,
    values: Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`),
    of: ({ post }) => (post.createdAt ? Number(post.createdAt.slice(11, 13)) : undefined),
  },
  flag('Verified', ({ author }) => author.verified, true),
  flag('Default profile', ({ author }) => author.defaultProfile, true),
  flag('Default picture', ({ author }) => author.defaultPicture, true),
  flag('Has a bio', ({ author }) => (author.bio === undefined ? undefined : author.bio !== ''), true),
  flag('Names its author', ({ author }) => Boolean(author.id || author.handle)),
  flag('Has media', (facts) => mediaOf(facts) > 0),
  flag('Reply', ({ post }) => post.isReply === true),
  flag('Quotes a post', ({ post }) => post.quoted !== undefined),
];

const count = (name: string, steps: number, of: Feature['of'], published?: true): Numerical => ({
  name,
  published,
  of,
  steps,
  scale: (value) => value,
});

/** On t(x) = log10(x + 1), with two steps for each power of ten. */
const magnitude = (name: string, powers: number, of: Feature['of'], published?: true): Numerical => ({
  ...count(name, 2 * powers, of, published),
  scale: (value) => 2 * logCount(value),
});

/** On log10(x), from a thousandth to a thousand. */
const ratio = (name: string, of: (facts: Facts) => [number | undefined, number | undefined]): Numerical => ({
  name,
  steps: 12,
  scale: (value) => 2 * Math.log10(value) + 6,
  of(facts) {
    const [top, bottom] = of(facts);
    return top === undefined || bottom === undefined ? undefined : (top + 1) / (bottom + 1);
  },
});

const shrunkRecord = ({ posts, meanLogLikes }: TrackRecord) => (posts * meanLogLikes + USUAL_LOG_LIKES) / (posts + 1);

export const NUMERICAL: Numerical[] = [
  count('Hashtags', 8, ({ counts }) => counts.hashtags, true),
  count('Links', 3, ({ counts }) => counts.links, true),
  count('Mentions', 6, ({ counts }) => counts.mentions, true),
  count('Media', 4, mediaOf, true),
  magnitude('Followers', 8, ({ author }) => author.followers, true),
  magnitude('Lists', 5, ({ author }) => author.lists, true),
  magnitude('Past posts', 6, ({ author }) => author.posts, true),
  magnitude('Following', 5, ({ author }) => author.following),
  magnitude('Account age in days', 4, ({ accountDays }) => accountDays),
  ratio('Followers for each followed', ({ author }) => [author.followers, author.following]),
  ratio('Followers for each post', ({ author }) => [author.followers, author.posts]),
  ratio('Followers for each list', ({ author }) => [author.followers, author.lists]),
  ratio('Posts a day', ({ author, accountDays }) => [author.posts, accountDays]),
  { ...count('Characters', 8, ({ counts }) => counts.length), scale: (length) => length / 32 },
  magnitude('Words in capitals', 2, ({ counts }) => counts.shouted),
  count('Emoji', 4, ({ counts }) => counts.emoji),
  count('Line breaks', 4, ({ counts }) => counts.lineBreaks),
  magnitude('Likes for its wording', 3, ({ wording }) => 10 ** Math.max(0, wording) - 1),
  magnitude('Author’s usual likes', 5, ({ record }) => record && 10 ** shrunkRecord(record) - 1),
  magnitude('Posts in track record', 2, ({ record }) => record?.posts),
];
