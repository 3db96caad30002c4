import { isDeepStrictEqual } from 'node:util';
import type { OutputHealth, deskContract } from '../../../shared/contract/desk.ts';
import type { InputOf } from '../../../shared/contract/index.ts';
import type { Caller, Handlers } from '../../../shared/contract/operation.ts';
import { RELEASES_RISKS } from '../../../shared/roles.ts';
import type { segmentsContract } from '../../../shared/contract/segments.ts';
import { InputError, RefusedError } from '../../base/errors.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { requireRole } from '../people/require-role.ts';
import { airPost } from './air-post.ts';
import { CORE, type Desk } from './desk.ts';
import * as air from './rules/air.ts';
import { block, unblock } from './rules/blocks.ts';
import { cueCarousel } from './rules/carousel.ts';
import { GONE, heldRisks } from './rules/checks.ts';
import * as decisions from './rules/decisions.ts';
import * as order from './rules/running-order.ts';
import * as segments from './rules/segments.ts';
import {
  type Act,
  type Context,
  type DeskState,
  type Outcome,
  type PostRef,
  previewed,
  refuse,
} from './rules/state.ts';
import { remember, undo } from './rules/undo.ts';
import { unwatch, watch } from './rules/watch-list.ts';
import { watchForStalls } from './stalls.ts';
import { showable, tallyOf, viewOf } from './view.ts';
import { WatchListPosts } from './watch-list-posts.ts';

const LATE = 'Not done: it took over two seconds to reach the core. Look again, then press again.';
const FULL = 'The rundown was full.';
const PRESSES_REMEMBERED = 100;

/** What the desk needs of its outputs. */
interface Outputs {
  followSettings(): void;
  health(): OutputHealth[];
}

export function deskHandlers(
  services: Services,
  desk: Desk,
  outputs: Outputs,
): Handlers<typeof deskContract & typeof segmentsContract> {
  const { posts, matches, moments, queues, fullLane, events, access, settings } = services;

  type Rule<Input> = (state: DeskState, input: Input, context: Context) => Outcome;

  /** `cause` is what the log says if the command takes a post off air or out of the rundown. */
  const decision =
    <Input>(rule: Rule<Input>, cause = '') =>
    (input: Input, caller: Caller) => {
      desk.decide(caller, cause, (state, context) => rule(state, input, context));
      return viewOf(desk);
    };

  /** A decision that its desk can undo. */
  const undoable = <Input extends object>(verb: Act['verb'], rule: Rule<Input>, cause = '') =>
    decision<Input>((state, input, context) => {
      const after = rule(state, input, context);
      return 'refused' in after ? after : remember(state, after, verb, input, context);
    }, cause);

  const noticeStall = watchForStalls(desk, services.background.signal);

  /** A decision that puts posts on the outputs, which it must not do long after it was sent. */
  const timely =
    <Input extends { sentAtMs?: number }>(rule: Rule<Input>, cause = '') =>
    (input: Input, caller: Caller) => {
      noticeStall();
      desk.decide(caller, cause, (state, context) =>
        air.isLate(input.sentAtMs, context) ? refuse(LATE) : rule(state, input, context),
      );
      return viewOf(desk);
    };

  const watchListPosts = new WatchListPosts(services, desk);
  let presses: string[] = [];

  const offAir =
    (rule: (state: DeskState, context: Context) => DeskState, cause: string) =>
    async (_input: unknown, caller: Caller) => {
      desk.pull(caller, cause, rule);
      // The outputs' sockets are written before the disk is waited for.
      await giveWay();
      desk.record();
      return viewOf(desk);
    };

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

  return {
    desk: () => viewOf(desk),
    'desk/tally': () => tallyOf(desk),
    'desk/showable': () => ({ items: showable(desk) }),
    'desk/aired': () => ({
      posts: Array.from(desk.state.aired[desk.state.mode], ([postId, atMs]) => ({ postId, atMs })),
    }),

    async 'desk/approve'(request, caller) {
      undoable('approval', decisions.approve, FULL)(await reviewed(request), caller);
      fetchPictures(request);
      return viewOf(desk);
    },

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

    // The editor lifts the holds that they can see. One that the encoder adds later still stops the approval.
    async 'desk/release'(request, caller) {
      const { held } = await queues.card(request.matchId, request.postId);
      const facts = desk.context().factsOf(request);
      if (facts && heldRisks(facts).length > 0) requireRole(caller, RELEASES_RISKS, 'release a risk');
      return undoable('release', decisions.release)({ ...request, holds: held }, caller);
    },

    'desk/reject': undoable('rejection', decisions.reject, 'Rejected.'),
    'desk/reopen': undoable('reopening', decisions.reopen, 'Sent back to review.'),
    'desk/undo'(_input, caller) {
      let undone = '';
      desk.decide(caller, 'Undone.', (state, context) => {
        const result = undo(state, context);
        if ('refused' in result) return result;
        undone = result.undone;
        return result.desk;
      });
      return { ...viewOf(desk), undone };
    },
    'desk/block': undoable('block', block, 'Its author was blocked.'),
    'desk/unblock': undoable('unblocking', unblock),
    'desk/blocked': () => ({
      authors: [...desk.state.blocks]
        .toSorted(([, a], [, b]) => b.serial - a.serial)
        .map(([author, { label, by, atMs }]) => ({ author, label, by, atMs })),
    }),

    'desk/move': undoable('move', order.move),
    'desk/tidy': undoable('tidying', order.tidy, 'Tidied away.'),
    'desk/preview': decision((state, { itemId }, context) => order.preview(state, itemId, context)),
    'desk/next': decision((state, _input, context) => order.step(state, 1, context)),
    'desk/previous': decision((state, _input, context) => order.step(state, -1, context)),
    'desk/template': decision((state, { template }, context) => order.setTemplate(state, template, context)),
    'desk/picture': decision((state, { pictureId }, context) => order.setPicture(state, pictureId, context)),
    'desk/overflow': decision((state, { cue }) => order.noteOverflow(state, cue)),

    'desk/take': timely<InputOf<'desk/take'>>(air.take, 'Replaced by the next take.'),
    'desk/take-preview': timely(
      (state, _input, context) => air.takePreview(state, context),
      'Replaced by the next take.',
    ),
    'desk/clear': offAir(air.clear, 'Cleared.'),
    'desk/panic'({ pressId, ageMs }, caller) {
      if (pressId && presses.includes(pressId)) return viewOf(desk);
      if (pressId) presses = [pressId, ...presses].slice(0, PRESSES_REMEMBERED);
      return offAir((state, context) => air.panic(state, context, ageMs), 'Panic.')({}, caller);
    },
    'desk/hold': offAir(air.hold, 'All takes held.'),
    'desk/resume': timely(air.resume),
    'desk/mode': decision((state, { mode }) => air.setMode(state, mode), 'The rehearsal ended.'),

    'air-settings': () => desk.settings.value,
    'air-settings/update'(changes) {
      const { mode, onAir } = desk.state;
      const isRewired = changes.casparcg && !isDeepStrictEqual(changes.casparcg, desk.settings.value.casparcg);
      if (mode === 'live' && onAir && isRewired)
        throw new RefusedError('A post is on air. Clear it before you change CasparCG.');
      const value = desk.settings.update(changes);
      outputs.followSettings();
      events.notify('settings');
      return value;
    },

    outputs: () => ({
      origins: access.origins(settings.value),
      token: access.outputToken,
      health: outputs.health(),
      nowMs: Date.now(),
    }),
    'outputs/health': () => ({ health: outputs.health(), nowMs: Date.now() }),
    'as-run': ({ limit, ...filter }) => desk.log.read(filter, limit),
    'as-run/csv': async (filter) => ({ csv: await desk.log.csv(filter) }),
  };
}
