import type { Post } from '../../../../shared/post.ts';
import { isWithheld, xV2Includes, xV2Post } from '../../../posts/formats/x-v2.ts';
import { type Fields, attempt, fields, isFields, list, string } from '../../../posts/values.ts';
import { typeOf } from './api.ts';

const LOST = ['resource-not-found', 'not-authorized-for-resource'];

/** By id, why X says that something is gone or closed to us. Its other errors, such as an internal one, prove nothing. */
export const lossesIn = ({ errors }: Fields) =>
  new Map(
    list(errors)
      .map(fields)
      .filter((error) => LOST.includes(typeOf(error) ?? ''))
      .map((error) => [String(error.resource_id ?? error.value), typeOf(error)]),
  );

const referredIds = (record: Fields) =>
  list(record.referenced_tweets ?? record.referenced_posts).flatMap((reference) => string(fields(reference).id) ?? []);

/** A line of the stream has one post, and a page has a list. */
export const postRecordsOf = ({ data }: Fields): Fields[] => (isFields(data) ? [data] : list(data).map(fields));

export interface ParsedReply {
  posts: Post[];
  /** The ids of posts that are withheld, or whose author is protected. */
  restricted: string[];
  /** The ids of the posts that these quote or answer, where those are gone or restricted. */
  lost: string[];
  /** For each post that has been edited since, the id of its present version. */
  editedTo: Map<string, string>;
  /** Why each of the rest could not be read. */
  faults: string[];
}

/** Sorts the posts of a reply by what may be done with them. One bad post does not cost the others. */
export function readReply(reply: Fields): ParsedReply {
  const reading: ParsedReply = { posts: [], restricted: [], lost: [], editedTo: new Map(), faults: [] };
  const includes = xV2Includes(reply.includes);
  for (const record of postRecordsOf(reply)) {
    const id = string(record.id);
    const latestId = string(list(record.edit_history_tweet_ids ?? record.edit_history_post_ids).at(-1));
    if (!id) reading.faults.push('it has no id');
    else if (isWithheld(record, includes)) reading.restricted.push(id);
    else if (latestId && latestId !== id) reading.editedTo.set(id, latestId);
    else
      attempt(
        () => reading.posts.push(xV2Post(record, includes)),
        ({ message }) => reading.faults.push(message),
      );
  }
  const losses = lossesIn(reply);
  for (const id of postRecordsOf(reply).flatMap(referredIds)) {
    if (losses.has(id) || isWithheld(fields(includes.posts.get(id)), includes)) reading.lost.push(id);
  }
  return reading;
}
