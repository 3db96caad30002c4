import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { airPost } from './air-post.ts';
import { CORE, type Desk } from './desk.ts';
import { GONE } from './rules/checks.ts';
import * as order from './rules/running-order.ts';
import { type PostRef, previewed } from './rules/state.ts';

/** What the log says of an aired post that an approval pushes out of the rundown. */
export const FULL = 'The rundown was full.';

/** The work before and after an approval, which its pure rule cannot do. */
export function approvalSteps({ posts, matches, moments, queues, fullLane, events }: Services, desk: Desk) {
  function stored({ postId }: PostRef) {
    const found = posts.byId(postId);
    if (!found) throw new RefusedError(GONE);
    return found;
  }

  /** An avatar that arrives changes the preview, so a take must name the new cue. */
  function showPicture(postKey: number, isAvatar: boolean) {
    const item = previewed(desk.state);
    if (!isAvatar || item?.postKey !== postKey) return events.notify('desk');
    desk.pull(CORE, '', (state, context) => order.cue(state, item.id, context, state.preview?.deskId));
    desk.record();
  }

  /** Has a post checked on the best lane, and reads the words and the holds that its approval rests on. */
  async function reviewed<Request extends PostRef>(request: Request) {
    const { matchId, postId } = request;
    await fullLane.ensure([stored(request).key]);
    const { post, held } = await queues.card(matchId, postId);
    return { ...request, words: airPost(post, matches.get(matchId).match, moments.list(matchId)), holds: held };
  }

  function fetchPictures(post: PostRef) {
    const approved = stored(post);
    desk.pictures.fetchFor(approved, (isAvatar) => showPicture(approved.key, isAvatar));
  }

  return { reviewed, fetchPictures };
}
