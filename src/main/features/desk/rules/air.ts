import { SILENCE_MS } from '../../../../shared/air-layout.ts';
import type { Mode } from '../../../../shared/air.ts';
import { SECOND_MS } from '../../../../shared/durations.ts';
import { isStale, takeObstacle } from './checks.ts';
import { type Context, graphicOf, isWithin, stampOf } from './context.ts';
import { READ_MS, cue, isUnread, noPreview, upcoming } from './running-order.ts';
import {
  type Approval,
  type Carousel,
  type DeskState,
  type Item,
  type Outcome,
  cuedItem,
  isCrowd,
  refuse,
  withItem,
  withdraw,
} from './state.ts';

const BETWEEN_TAKES_MS = { ownDesk: SECOND_MS, otherDesk: 3 * SECOND_MS };
/** A take this soon after a press of panic may have been on its way, and the panic is meant for it too. */
const PANIC_REACH_MS = 5 * SECOND_MS;
const JUST_CHANGED = 'The preview changed less than a second ago. Look again, then take.';

/** A command can be delayed in the network for minutes, and must not be obeyed that late. */
export const isLate = (sentAtMs: number | undefined, { nowMs }: Context) =>
  sentAtMs !== undefined && nowMs - sentAtMs > SILENCE_MS;

/** A desk names what it sees in preview, and is refused if that is not what is there. */
export function take(
  desk: DeskState,
  seen: { postId: string; version: number; cue?: number },
  context: Context,
): Outcome {
  const { preview } = desk;
  return air(desk, context, (item) => {
    const isSeen =
      item.postId === seen.postId && item.version === seen.version && (seen.cue ?? preview?.serial) === preview?.serial;
    if (!isSeen) return 'The preview has changed. Look again, then take.';
    if (preview?.carousel && seen.cue === undefined) return 'A carousel is in preview. Name its cue to take it.';
    return isUnread(desk, context) ? JUST_CHANGED : undefined;
  });
}

/** A control surface shows no preview, so it waits for the editor to read one even if it chose it. */
export const takePreview = (desk: DeskState, context: Context): Outcome =>
  air(desk, context, () => (isWithin(READ_MS, desk.preview, context) ? JUST_CHANGED : undefined));

function whyTooSoon({ lastTake }: DeskState, context: Context): string | undefined {
  if (lastTake?.deskId === context.deskId)
    return isWithin(BETWEEN_TAKES_MS.ownDesk, lastTake, context)
      ? 'The last take was less than a second ago.'
      : undefined;
  return lastTake && isWithin(BETWEEN_TAKES_MS.otherDesk, lastTake, context)
    ? `Another desk, ${lastTake.by}, has just taken a post. Look again, then take.`
    : undefined;
}

function air(desk: DeskState, context: Context, whyUnread: (item: Item) => string | undefined): Outcome {
  if (desk.hold) return refuse(`All takes are held, by ${desk.hold.by}.`);
  const item = cuedItem(desk);
  const tooSoon = whyTooSoon(desk, context);
  if (!item) return refuse(tooSoon && !desk.panic ? tooSoon : noPreview(desk));
  const fault = tooSoon ?? whyUnread(item) ?? takeObstacle(desk, item, context);
  if (fault) return refuse(fault);
  const { carousel } = desk.preview!;
  const isSlide = ({ id }: Approval) => carousel?.slides.some(({ itemId }) => itemId === id);
  const next = upcoming(desk, 1).find((other) => !isStale(other, context) && !isSlide(other));
  const taken: DeskState = {
    ...putOnAir(desk, item, context, carousel),
    lastTake: { ...stampOf(desk, context), deskId: context.deskId },
    panic: undefined,
    preview: undefined,
  };
  return next ? cue(taken, next.id, context) : taken;
}

/** The caller has found no `takeObstacle`. */
export function putOnAir(desk: DeskState, item: Item, context: Context, carousel?: Carousel): DeskState {
  if (isCrowd(item))
    return { ...desk, onAir: { ...stampOf(desk, context), item, graphic: item.graphic, tier: 0 }, cut: false };
  const facts = context.factsOf(item)!;
  return {
    ...withItem(desk, { ...item, airedMs: context.nowMs }),
    onAir: { ...stampOf(desk, context), item, graphic: graphicOf(item, facts), tier: facts.checked!.tier, carousel },
    aired: { ...desk.aired, [desk.mode]: new Map(desk.aired[desk.mode]).set(item.postId, context.nowMs) },
    cut: false,
  };
}

export const clear = (desk: DeskState): DeskState => (desk.onAir ? { ...desk, onAir: undefined, cut: false } : desk);

export const cut = (desk: DeskState): DeskState => ({ ...desk, onAir: undefined, cut: true });

/** The post on air goes back to review. The preview is emptied, so that a take already on its way airs nothing. */
export function panic(desk: DeskState, context: Context, ageMs = 0): DeskState {
  const { onAir } = desk;
  // A carousel's later posts count from its take, so a delayed panic still stops it.
  const takenMs = onAir?.carousel ? desk.lastTake?.atMs : onAir?.atMs;
  if (takenMs !== undefined && ageMs > PANIC_REACH_MS + Math.abs(context.nowMs - takenMs)) return desk;
  return {
    ...cut(withdraw(desk, ({ id }) => id === onAir?.item.id)),
    preview: undefined,
    // Panics within a second count as one: every console in a browser relays a key pressed in an output's window.
    panic: isWithin(SECOND_MS, desk.panic, context) ? desk.panic : stampOf(desk, context),
  };
}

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
