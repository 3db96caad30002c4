import { authorKey, type Post } from '../../../shared/post.ts';
import type { TrackRecord } from '../models.ts';

/** A track record covers an author's latest earlier posts, up to this many. */
export const RECORD_POSTS = 50;

export const logCount = (count: number) => Math.log10(count + 1);

/** An author's earlier posts and the sum of their log likes, and the same for those with media. */
export type RecordTotals = Record<'posts' | 'total' | 'mediaPosts' | 'mediaTotal', number>;

export function recordFrom({ posts, total, mediaPosts, mediaTotal }: RecordTotals): TrackRecord | undefined {
  if (posts === 0) return undefined;
  const meanLogLikes = total / posts;
  return { posts, meanLogLikes, mediaPosts, mediaSurplus: mediaTotal - mediaPosts * meanLogLikes };
}

/** The prior of a track record: one extra post with one like, in log likes. */
const ONE_LIKE = 0.3;

export const usualLogLikes = ({ posts, meanLogLikes }: TrackRecord) => (posts * meanLogLikes + ONE_LIKE) / (posts + 1);

/** How far an author's posts with media, or those without, are above their mean. The prior is one extra post at the mean. */
export const mediaEffect = ({ posts, mediaPosts, mediaSurplus }: TrackRecord, hasMedia: boolean) =>
  hasMedia ? mediaSurplus / (mediaPosts + 1) : -mediaSurplus / (posts - mediaPosts + 1);

/** The record with another mean. Likes cannot be negative, so a lower mean also scales down the media surplus. */
export function withUsualLikes(record: TrackRecord, meanLogLikes: number): TrackRecord {
  const room = meanLogLikes < record.meanLogLikes ? meanLogLikes / record.meanLogLikes : 1;
  return { ...record, meanLogLikes, mediaSurplus: room * record.mediaSurplus };
}

interface Entry {
  id: string;
  /** Empty if undated, which sorts before any time. */
  createdAt: string;
  logLikes: number;
  hasMedia: boolean;
}

/** Earlier posts with their likes, by author. */
export class History {
  readonly #ids = new Set<string>();
  readonly #byAuthor = new Map<string, { entries: Entry[]; sorted: boolean }>();

  readonly #undatedAreEarlier: boolean;

  /** An undated post may be a later one, so it counts only where the user has said that these posts are earlier. */
  constructor({ undatedAreEarlier = false } = {}) {
    this.#undatedAreEarlier = undatedAreEarlier;
  }

  /** Ignores a post with no author or no like count. */
  add(post: Post) {
    const key = authorKey(post);
    if (key === undefined || post.likes === undefined || this.#ids.has(post.id)) return;
    if (post.createdAt === undefined && !this.#undatedAreEarlier) return;
    this.#ids.add(post.id);
    const author = this.#byAuthor.get(key) ?? { entries: [], sorted: false };
    const { id, createdAt = '', likes, media } = post;
    author.entries.push({ id, createdAt, logLikes: logCount(likes), hasMedia: Boolean(media?.length) });
    author.sorted = false;
    this.#byAuthor.set(key, author);
  }

  /** From the author's strictly earlier posts, and never the post itself. An undated post comes after them all. */
  recordOf(post: Post): TrackRecord | undefined {
    const author = this.#byAuthor.get(authorKey(post) ?? '');
    if (!author) return undefined;
    const { entries } = author;
    if (!author.sorted) entries.sort((a, b) => compare(a.createdAt, b.createdAt) || compare(a.id, b.id));
    author.sorted = true;

    const totals = { posts: 0, total: 0, mediaPosts: 0, mediaTotal: 0 };
    for (let i = countBefore(entries, post.createdAt) - 1; i >= 0 && totals.posts < RECORD_POSTS; i--) {
      const { id, logLikes, hasMedia } = entries[i]!;
      if (id === post.id) continue;
      totals.posts++;
      totals.total += logLikes;
      if (!hasMedia) continue;
      totals.mediaPosts++;
      totals.mediaTotal += logLikes;
    }
    return recordFrom(totals);
  }
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

function countBefore(entries: Entry[], time: string | undefined): number {
  if (time === undefined) return entries.length;
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle]!.createdAt < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
