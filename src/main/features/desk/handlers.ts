import { isDeepStrictEqual } from 'node:util';
import type { deskContract } from '../../../shared/contract/desk.ts';
import type { Caller, Handlers } from '../../../shared/contract/operation.ts';
import { RefusedError } from '../../base/errors.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import type { Outputs } from '../outputs/outputs.ts';
import { airPost } from './air-post.ts';
import { CORE, type Desk } from './desk.ts';
import * as air from './rules/air.ts';
import { GONE } from './rules/checks.ts';
import * as decisions from './rules/decisions.ts';
import * as order from './rules/running-order.ts';
import { type Context, type DeskState, type Outcome, type PostRef, previewed } from './rules/state.ts';
import { showable, tallyOf, viewOf } from './view.ts';

export function deskHandlers(services: Services, desk: Desk, outputs: Outputs): Handlers<typeof deskContract> {
  const { posts, matches, moments, queues, fullLane, events, access, settings } = services;

  /** `cause` is what the log says if the command takes a post off air or out of the rundown. */
  const decision =
    <Input>(rule: (state: DeskState, input: Input, context: Context) => Outcome, cause = '') =>
    (input: Input, { name }: Caller) => {
      desk.decide(name, cause, (state, context) => rule(state, input, context));
      return viewOf(desk);
    };

  const offAir =
    (rule: (state: DeskState, context: Context) => DeskState, cause: string) =>
    async (_input: unknown, { name }: Caller) => {
      desk.pull(name, cause, rule);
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
    desk.pull(CORE, '', (state, context) => order.cue(state, item.id, context));
    desk.record();
  }

  return {
    desk: () => viewOf(desk),
    'desk/tally': () => tallyOf(desk),
    'desk/showable': () => ({ items: showable(desk) }),

    async 'desk/approve'(request, { name }) {
      const { matchId, postId } = request;
      await fullLane.ensure([stored(request).key]);
      const { post, held } = await queues.card(matchId, postId);
      const words = airPost(post, matches.get(matchId).match, moments.list(matchId));
      const reviewed = { ...request, words, holds: held };
      desk.decide(name, 'The rundown was full.', (state, context) => decisions.approve(state, reviewed, context));
      const approved = stored(request);
      desk.pictures.fetchFor(approved, (isAvatar) => showPicture(approved.key, isAvatar));
      return viewOf(desk);
    },

    // The editor lifts the holds that they can see. One that the encoder adds later still stops the approval.
    async 'desk/release'(request, caller) {
      const { held } = await queues.card(request.matchId, request.postId);
      return decision(decisions.release)({ ...request, holds: held }, caller);
    },

    'desk/reject': decision(decisions.reject, 'Rejected.'),
    'desk/reopen': decision(decisions.reopen, 'Sent back to review.'),
    'desk/undo': decision((state, _input, context) => decisions.undo(state, context), 'Undone.'),
    'desk/block': decision(decisions.block, 'Its author was blocked.'),
    'desk/unblock': decision((state, { author }) => decisions.unblock(state, author)),
    'desk/blocked': () => ({
      authors: [...desk.state.blocks]
        .toSorted(([, a], [, b]) => b.serial - a.serial)
        .map(([author, { label, by, atMs }]) => ({ author, label, by, atMs })),
    }),

    'desk/move': decision((state, { itemId, to }) => order.move(state, itemId, to)),
    'desk/tidy': decision((state, _input, context) => order.tidy(state, context), 'Tidied away.'),
    'desk/preview': decision((state, { itemId }, context) => order.preview(state, itemId, context)),
    'desk/next': decision((state, _input, context) => order.step(state, 1, context)),
    'desk/previous': decision((state, _input, context) => order.step(state, -1, context)),
    'desk/template': decision((state, { template }, context) => order.setTemplate(state, template, context)),
    'desk/picture': decision((state, { pictureId }, context) => order.setPicture(state, pictureId, context)),
    'desk/overflow': decision((state, { cue }) => order.noteOverflow(state, cue)),

    'desk/take': decision(air.take, 'Replaced by the next take.'),
    'desk/take-preview': decision(
      (state, _input, context) => air.takePreview(state, context),
      'Replaced by the next take.',
    ),
    'desk/clear': offAir(air.clear, 'Cleared.'),
    'desk/panic': offAir(air.panic, 'Panic.'),
    'desk/hold': offAir(air.hold, 'All takes held.'),
    'desk/resume': decision(air.resume),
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
      origins: access.origins(settings.value.openToNetwork),
      token: access.outputToken,
      health: outputs.health(),
      nowMs: Date.now(),
    }),
    'as-run': ({ limit, ...filter }) => desk.log.read(filter, limit),
    'as-run/csv': async (filter) => ({ csv: await desk.log.csv(filter) }),
  };
}
