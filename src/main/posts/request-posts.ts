import { POSTS_A_REQUEST } from '../../shared/contract/ranking.ts';
import type { Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { mapPaced } from '../base/pacing.ts';
import { pastLimit } from './limits.ts';
import { readingSteps } from './records.ts';

function* stepsOf(field: string, records: unknown[]) {
  for (const [index, record] of records.entries()) {
    try {
      yield* readingSteps(record);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${field}.${index}: ${error.message}`) : error;
    }
  }
}

/** Reads the records of a request. A bad one is refused by its place in `field`. */
export async function postsIn(field: string, records: unknown[]): Promise<Post[]> {
  const posts: Post[] = [];
  await mapPaced(stepsOf(field, records), (post) => {
    // The contract counts records, and each may be a page of posts.
    if (post && posts.push(post) > POSTS_A_REQUEST)
      throw new InputError(`${field}: ${pastLimit('the request', POSTS_A_REQUEST, 'posts')}`);
  });
  return posts;
}
