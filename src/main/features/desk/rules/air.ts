import type { Mode } from '../../../../shared/air.ts';
import { SECOND_MS } from '../../../../shared/durations.ts';
import { isStale, obstacle } from './checks.ts';
import { NO_PREVIEW, cue, upcoming } from './running-order.ts';
import {
  type Context,
  type DeskState,
  type Outcome,
  graphicOf,
  previewed,
  refuse,
  stampOf,
  withItem,
} from './state.ts';

/** A clock that is set back must not lock the desk. */
const isWithinASecond = (thenMs: number | undefined, nowMs: number) =>
  thenMs !== undefined && Math.abs(nowMs - thenMs) < SECOND_MS;

/** A desk names what it sees in preview, and is refused if that is not what is there. */
export function take(
  desk: DeskState,
  seen: { postId: string; version: number; cue?: number },
  context: Context,
): Outcome {
  const item = previewed(desk);
  const isSeen =
    item?.postId === seen.postId &&
    item.version === seen.version &&
    (seen.cue === undefined || seen.cue === desk.preview?.serial);
  return !item || isSeen ? air(desk, context) : refuse('The preview has changed. Look again, then take.');
}

/** A button can name nothing, so the preview must have stood still for long enough to be seen. */
export const takePreview = (desk: DeskState, context: Context): Outcome =>
  isWithinASecond(desk.preview?.atMs, context.nowMs)
    ? refuse('The preview changed less than a second ago. Look again, then take.')
    : air(desk, context);

function air(desk: DeskState, context: Context): Outcome {
  if (desk.hold) return refuse(`All takes are held, by ${desk.hold.by}.`);
  if (isWithinASecond(desk.lastTakeMs, context.nowMs)) return refuse('The last take was less than a second ago.');
  const item = previewed(desk);
  if (!item) return refuse(NO_PREVIEW);
  const fault = obstacle(desk, item, context);
  if (fault) return refuse(fault);
  const facts = context.factsOf(item)!;
  const next = upcoming(desk, 1).find((other) => !isStale(other, context));
  const taken: DeskState = {
    ...withItem(desk, { ...item, airedMs: context.nowMs }),
    onAir: { ...stampOf(desk, context), item, graphic: graphicOf(item, facts), tier: facts.checked!.tier },
    lastTakeMs: context.nowMs,
    cut: false,
    panic: undefined,
    preview: undefined,
  };
  return next ? cue(taken, next.id, context) : taken;
}

export const clear = (desk: DeskState): DeskState => (desk.onAir ? { ...desk, onAir: undefined, cut: false } : desk);

export const cut = (desk: DeskState): DeskState => ({ ...desk, onAir: undefined, cut: true });

/** The preview goes too, so that a take which is already on its way airs nothing. */
export const panic = (desk: DeskState, context: Context): DeskState => ({
  ...cut(desk),
  preview: undefined,
  panic: stampOf(desk, context),
});

export const hold = (desk: DeskState, context: Context): DeskState => ({
  ...clear(desk),
  hold: desk.hold ?? stampOf(desk, context),
});

export const resume = (desk: DeskState): DeskState => ({ ...desk, hold: undefined, panic: undefined });

export function setMode(desk: DeskState, mode: Mode): Outcome {
  if (mode === desk.mode) return desk;
  if (desk.mode === 'live' && desk.onAir) return refuse('A post is on air. Clear it before you leave live.');
  return { ...cut(desk), mode, preview: undefined };
}
