import type { Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { mapPaced } from '../base/pacing.ts';
import { postsFromRecord } from './records.ts';

/** Reads the records of a request. A bad one is refused by its place in `field`. */
export async function postsIn(field: string, records: unknown[]): Promise<Post[]> {
  const posts = await mapPaced(records.entries(), ([index, record]) => {
    try {
      return postsFromRecord(record);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${field}.${index}: ${error.message}`) : error;
    }
  });
  return posts.flat();
}
