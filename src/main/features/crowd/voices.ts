import { inParts } from '../../base/long-lists.ts';
import { bucketOf, hashText } from '../../base/text/hashing.ts';
import type { Services } from '../../live/services.ts';
import { HOLD } from '../../ranking/holds.ts';
import type { Entry } from '../../storage/entries.ts';

/** Authors are spread over many maps, since one very large map stops the core each time that it grows. */
const SHARD_BITS = 8;
/** Only an author's latest posts are kept, so that no one voice takes long to count. */
const POSTS_A_VOICE = 500;
const VOICES_A_PART = 16;

/** What a count needs of a post. */
export interface Said extends Pick<Entry, 'key' | 'author' | 'timeMs' | 'side' | 'sentiment'> {
  passes: boolean;
}

/** A match's posts under the filters and decisions as they now stand. */
export async function readSaid(
  { open, posts, queues }: Services,
  matchId: number,
  isWanted: (post: Said) => boolean = ({ passes }) => passes,
): Promise<Said[]> {
  const index = await open.get(matchId);
  await index.whole;
  const { holdsInForce, decisionOf } = queues.standing(matchId);
  const { isReferred } = queues.rulingsIn(matchId);
  const found: Said[] = [];
  await index.snapshot().scan((entry) => {
    const { key, id, author, timeMs, side, sentiment } = entry;
    // The mood filter is left out: a count of only the happy posts would say that everyone is happy.
    const passes = decisionOf(entry) !== 'rejected' && !isReferred(id) && !(holdsInForce(entry) & ~HOLD.sentiment);
    const said = { key, author, timeMs, side, sentiment, passes };
    if (isWanted(said) && !posts.unsavedDeletes.has(id)) found.push(said);
  });
  return found;
}

/** Visits each author's posts together, earliest first. A post with no author could be anyone's, and has no voice. */
export async function forEachVoice<Post extends Said>(posts: readonly Post[], visit: (own: Post[]) => void) {
  const shards = Array.from({ length: 2 ** SHARD_BITS }, () => new Map<string, Post[]>());
  const voices: Post[][] = [];
  await inParts(posts.length, (from, to) => {
    for (const post of posts.slice(from, to)) {
      if (post.author === undefined) continue;
      const shard = shards[bucketOf(hashText(post.author), SHARD_BITS)]!;
      if (!shard.has(post.author)) shard.set(post.author, voices[voices.push([]) - 1]!);
      const own = shard.get(post.author)!;
      if (own.push(post) > POSTS_A_VOICE) own.shift();
    }
  });
  const visitPart = (from: number, to: number) => {
    for (const own of voices.slice(from, to)) visit(own.sort((a, b) => a.timeMs - b.timeMs));
  };
  await inParts(voices.length, visitPart, VOICES_A_PART);
}
