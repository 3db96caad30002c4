import type { Handlers } from '../../../shared/contract/operation.ts';
import type { segmentsContract } from '../../../shared/contract/segments.ts';
import { InputError } from '../../base/errors.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { FULL, approvalSteps } from './approval-steps.ts';
import { type Rule, commandsOf } from './commands.ts';
import type { Desk } from './desk.ts';
import { cueCarousel } from './rules/carousel.ts';
import * as decisions from './rules/decisions.ts';
import * as segments from './rules/segments.ts';
import { refuse } from './rules/state.ts';
import { unwatch, watch } from './rules/watch-list.ts';
import { viewOf } from './view.ts';
import { WatchListPosts } from './watch-list-posts.ts';

/** Segments, the carousel and the watch list. */
export function segmentHandlers(services: Services, desk: Desk): Handlers<typeof segmentsContract> {
  const { undoable } = commandsOf(desk);
  const { reviewed, fetchPictures } = approvalSteps(services, desk);
  const watchListPosts = new WatchListPosts(services, desk);

  return {
    async 'desk/segment/fill'({ posts: wanted, segmentId }, caller) {
      const requests: decisions.Approving[] = [];
      const refused: { postId: string; why: string }[] = [];
      for (const post of wanted) {
        try {
          requests.push(await reviewed({ ...post, segmentId, preview: false }));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          refused.push({ postId: post.postId, why: error.message });
        }
        await giveWay();
      }
      const fill: Rule<object> = (state, _input, context) => {
        const result = decisions.approveEach(state, requests, context);
        refused.push(...result.refused);
        return refused.length < wanted.length ? result.filled : refuse(refused[0]!.why);
      };
      undoable('filling', fill, FULL)({}, caller);
      for (const post of requests) if (!refused.some(({ postId }) => postId === post.postId)) fetchPictures(post);
      return { ...viewOf(desk), refused };
    },
    'desk/segment/add': undoable('adding', segments.addSegment),
    'desk/segment/rename': undoable('renaming', segments.renameSegment),
    'desk/segment/remove': undoable('removal', segments.removeSegment, 'Its segment was removed.'),
    'desk/segment/start': undoable('start', segments.startSegment),
    'desk/segment/send': undoable('move', segments.sendToSegment),
    'desk/carousel': undoable('cueing', cueCarousel),
    'watch-list': () => ({
      accounts: [...desk.state.watchList]
        .toSorted(([a], [b]) => a.localeCompare(b))
        .map(([, { handle, kind }]) => ({ handle, kind })),
    }),
    'watch-list/posts': (request) => watchListPosts.read(request),
    'watch-list/add': undoable('adding', watch),
    'watch-list/remove': undoable('removal', unwatch),
  };
}
