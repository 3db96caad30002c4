import type { Post } from '../../shared/post.ts';
import { mapPaced } from '../base/pacing.ts';
import { airedExtras } from '../stages/terms/aired-text.ts';

/** Scoring this much takes about one time slice, whether the posts are many or long. */
const MOST = { posts: 64, characters: 8000 };

function sizeOf(post: Post) {
  const { prose, names } = airedExtras(post);
  return [...prose, ...names].reduce((sum, { length }) => sum + length, post.text.length);
}

export function* inBatches<Item>(items: Iterable<Item>, postOf: (item: Item) => Post): Generator<Item[]> {
  let [batch, characters]: [Item[], number] = [[], 0];
  for (const item of items) {
    const size = sizeOf(postOf(item));
    if (batch.length === MOST.posts || (batch.length > 0 && characters + size > MOST.characters)) {
      yield batch;
      [batch, characters] = [[], 0];
    }
    batch.push(item);
    characters += size;
  }
  if (batch.length > 0) yield batch;
}

/** `work` gives a result for each post of a batch that starts at `from`. */
export async function mapBatches<Result>(posts: readonly Post[], work: (batch: Post[], from: number) => Result[]) {
  const results: Result[] = [];
  await mapPaced(
    inBatches(posts, (post) => post),
    (batch) => results.push(...work(batch, results.length)),
  );
  return results;
}
