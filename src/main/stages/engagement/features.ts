import { DAY_MS } from '../../../shared/durations.ts';
import type { Author, Post } from '../../../shared/post.ts';
import type { FeatureValue } from '../../../shared/scores.ts';
import type { Group } from '../../../shared/worth.ts';
import type { TrackRecord } from '../models.ts';
import type { TextCounts } from './text-scan.ts';
import { logCount, mediaEffect, usualLogLikes } from './track-record.ts';

/** What is known when a post appears. Its own like and repost counts are labels, so they are not here. */
export interface Facts {
  post: Pick<Post, 'createdAt' | 'media' | 'isReply' | 'quoted'>;
  author: Author;
  counts: TextCounts;
  record?: TrackRecord;
  accountDays?: number;
}

export function factsOf(post: Post, counts: TextCounts, record?: TrackRecord): Facts {
  const { author = {}, createdAt } = post;
  const days = author.createdAt && createdAt ? (Date.parse(createdAt) - Date.parse(author.createdAt)) / DAY_MS : NaN;
  return { post, author, counts, record, accountDays: days >= 0 ? days : undefined };
}

interface Feature {
  name: string;
  /** Set on the thesis's own features. The others are Touchline's. */
  published?: true;
  /** Undefined where the source lacks the field. */
  of(facts: Facts): number | undefined;
}

export interface Categorical extends Feature {
  values: string[];
}

export interface Numerical extends Feature {
  /** Maps the value onto 0 to `steps`. A value outside that range is clamped. */
  scale(value: number): number;
  steps: number;
  /** Monotonic: a higher value never predicts fewer likes. */
  rises?: true;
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
  flag('Has a follower count', ({ author }) => author.followers !== undefined),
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

const rising = (feature: Numerical): Numerical => ({ ...feature, rises: true });

/** A shortened link may or may not lead to a picture, unless the source lists the post's media. */
function mediaGain({ post, counts, record }: Facts) {
  const hasMedia = counts.mediaLinks > 0;
  const isKnown = hasMedia || post.media || counts.shortLinks === 0;
  return record && (isKnown ? 10 ** mediaEffect(record, hasMedia) : 1);
}

export const NUMERICAL: Numerical[] = [
  count('Hashtags', 8, ({ counts }) => counts.hashtags, true),
  count('Links', 3, ({ counts }) => counts.links, true),
  count('Mentions', 6, ({ counts }) => counts.mentions, true),
  count('Media', 4, mediaOf, true),
  rising(magnitude('Followers', 8, ({ author }) => author.followers, true)),
  magnitude('Lists', 5, ({ author }) => author.lists, true),
  magnitude('Past posts', 6, ({ author }) => author.posts, true),
  magnitude('Following', 5, ({ author }) => author.following),
  magnitude('Account age in days', 4, ({ accountDays }) => accountDays),
  rising(ratio('Followers for each followed', ({ author }) => [author.followers, author.following])),
  rising(ratio('Followers for each post', ({ author }) => [author.followers, author.posts])),
  ratio('Posts a day', ({ author, accountDays }) => [author.posts, accountDays]),
  rising(magnitude('Author’s usual likes', 5, ({ record }) => record && 10 ** usualLogLikes(record) - 1)),
  magnitude('Posts in track record', 2, ({ record }) => record?.posts),
  rising({
    name: 'Author’s gain with or without media',
    of: mediaGain,
    steps: 2,
    scale: (gain) => Math.log10(gain) + 1,
  }),
];

/** Counts of the words themselves, which belong to the text group. */
export const STYLE: Numerical[] = [
  { ...count('Characters', 8, ({ counts }) => counts.length), scale: (length) => length / 24 },
  magnitude('Words in capitals', 2, ({ counts }) => counts.shouted),
  count('Emoji', 4, ({ counts }) => counts.emoji),
  count('Line breaks', 4, ({ counts }) => counts.lineBreaks),
];

const NUMBER = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 });
const shown = (value: number | undefined) => (value === undefined ? undefined : NUMBER.format(value));

/** Each input's name and value, as every screen lists them. */
export function describeFacts(facts: Facts): FeatureValue[] {
  const numbers = (group: Group, features: Numerical[]) =>
    features.map(({ name, of }) => ({ group, name, value: shown(of(facts)) }));
  return [
    { group: 'text', name: 'Words', value: shown(facts.counts.words) },
    { group: 'text', name: 'Bio', value: facts.author.bio === '' ? 'none' : facts.author.bio },
    ...numbers('text', STYLE),
    ...CATEGORICAL.map(({ name, values, of }) => ({
      group: 'categorical' as const,
      name,
      value: values[of(facts) ?? -1],
    })),
    ...numbers('numerical', NUMERICAL),
  ];
}
