import { isDeepStrictEqual } from 'node:util';
import type { OutputHealth, deskContract } from '../../../shared/contract/desk.ts';
import type { InputOf } from '../../../shared/contract/index.ts';
import type { Caller, Handlers } from '../../../shared/contract/operation.ts';
import type { segmentsContract } from '../../../shared/contract/segments.ts';
import { RELEASES_RISKS } from '../../../shared/roles.ts';
import { RefusedError } from '../../base/errors.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { requireRole } from '../people/require-role.ts';
import { FULL, approvalSteps } from './approval-steps.ts';
import { type Rule, commandsOf } from './commands.ts';
import type { Desk } from './desk.ts';
import * as air from './rules/air.ts';
import { block, unblock } from './rules/blocks.ts';
import { heldRisks } from './rules/checks.ts';
import type { Context } from './rules/context.ts';
import * as decisions from './rules/decisions.ts';
import * as order from './rules/running-order.ts';
import { type DeskState, refuse } from './rules/state.ts';
import { undo } from './rules/undo.ts';
import { segmentHandlers } from './segment-handlers.ts';
import { watchForStalls } from './stalls.ts';
import { showable, tallyOf, viewOf } from './view.ts';

const LATE = 'Not done: it took over two seconds to reach the core. Look again, then press again.';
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
  const { queues, events, access, settings } = services;
  const { decision, undoable } = commandsOf(desk);
  const { reviewed, fetchPictures } = approvalSteps(services, desk);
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

  return {
    ...segmentHandlers(services, desk),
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
