import type { Template } from '../../../../shared/air.ts';
import { SECOND_MS } from '../../../../shared/durations.ts';
import { isStale } from './checks.ts';
import { type Context, isWithin, stampOf } from './context.ts';
import {
  type Approval,
  type DeskState,
  type Outcome,
  approvalsOf,
  previewed,
  refuse,
  rundownOf,
  segmentOf,
  withItem,
  withdraw,
} from './state.ts';

const NO_PREVIEW = 'Nothing is in preview.';
const ONE_LAYOUT = 'A graphic of the crowd has a template of its own.';
export const NOT_LISTED = 'That post is no longer in the rundown.';

/** How long a preview that a desk did not choose must stand before that desk can take it. */
export const READ_MS = SECOND_MS;
const NO_DESK = '';

export const isUnread = ({ preview }: DeskState, context: Context) =>
  preview?.deskId !== context.deskId && isWithin(READ_MS, preview, context);

/** Says why the preview is empty, and how to fill it. */
export function noPreview(desk: DeskState): string {
  const why = desk.panic ? `Nothing is in preview since the panic by ${desk.panic.by}.` : NO_PREVIEW;
  return `${why} ${rundownOf(desk).length > 0 ? 'Choose a post in the rundown' : 'Approve a post'}, then take.`;
}

/** Each change to the preview gets a new serial: the cue that a take may name. */
export function cue(desk: DeskState, itemId: number, context: Context, deskId = context.deskId): DeskState {
  const cued = { ...desk, preview: { ...stampOf(desk, context), itemId, deskId } };
  const item = previewed(cued)!;
  const seenAvatarId = context.factsOf(item)?.pictures.avatarId;
  return seenAvatarId === item.seenAvatarId ? cued : withItem(cued, { ...item, seenAvatarId });
}

export const preview = (desk: DeskState, itemId: number, context: Context): Outcome =>
  approvalsOf(desk).some(({ id }) => id === itemId) ? cue(desk, itemId, context) : refuse(NOT_LISTED);

/** The other items that have not aired, going round the rundown from the one in preview. */
export function upcoming(desk: DeskState, direction: 1 | -1): Approval[] {
  const items = direction === 1 ? rundownOf(desk) : rundownOf(desk).toReversed();
  const at = items.findIndex(({ id }) => id === desk.preview?.itemId);
  return [...items.slice(at + 1), ...items.slice(0, Math.max(0, at))].filter(({ airedMs }) => airedMs === undefined);
}

export function step(desk: DeskState, direction: 1 | -1, context: Context): Outcome {
  const [item] = upcoming(desk, direction);
  return item ? cue(desk, item.id, context) : refuse('No other post is waiting in the rundown.');
}

export function move(desk: DeskState, { itemId, to }: { itemId: number; to: number }): Outcome {
  const item = approvalsOf(desk).find(({ id }) => id === itemId);
  if (!item) return refuse(NOT_LISTED);
  const items = rundownOf(desk, segmentOf(item));
  const ordered = items.filter((other) => other !== item).toSpliced(to, 0, item);
  return { ...desk, rundown: [...desk.rundown.filter((other) => !items.includes(other)), ...ordered] };
}

export const tidy = (
  desk: DeskState,
  { segmentId = desk.current[desk.mode] }: { segmentId?: number },
  context: Context,
): DeskState =>
  withdraw(
    desk,
    (item) =>
      item.mode === desk.mode &&
      segmentOf(item) === segmentId &&
      item.id !== desk.onAir?.item.id &&
      (item.airedMs !== undefined || isStale(item, context)),
  );

function restyle(desk: DeskState, style: Pick<Approval, 'template' | 'pictureId'>, context: Context): Outcome {
  const item = previewed(desk);
  if (!item) return refuse(desk.preview?.crowd ? ONE_LAYOUT : NO_PREVIEW);
  if (desk.preview?.carousel) return refuse('A carousel is in preview. Choose one post in the rundown to restyle it.');
  // Restyling a post that another desk has only just chosen does not count as choosing it.
  const deskId = isUnread(desk, context) ? NO_DESK : context.deskId;
  return cue(withItem(desk, { ...item, ...style, overflows: undefined }), item.id, context, deskId);
}

/** Only the card has room for a picture. */
export const setTemplate = (desk: DeskState, template: Template, context: Context): Outcome =>
  restyle(desk, { template, pictureId: template === 'card' ? previewed(desk)?.pictureId : undefined }, context);

/** The caller names the very copy that it has shown to the editor. */
export function setPicture(desk: DeskState, pictureId: string | null, context: Context): Outcome {
  const item = previewed(desk);
  if (!item) return refuse(desk.preview?.crowd ? ONE_LAYOUT : NO_PREVIEW);
  if (pictureId === null) return restyle(desk, { template: item.template, pictureId: undefined }, context);
  if (!context.factsOf(item)?.pictures.mediaIds.includes(pictureId))
    return refuse('That is not a picture of the post in preview.');
  return restyle(desk, { template: 'card', pictureId }, context);
}

export function noteOverflow(desk: DeskState, seenCue: number): DeskState {
  const { preview } = desk;
  if (preview?.serial !== seenCue) return desk;
  if (preview.crowd) return { ...desk, preview: { ...preview, crowd: { ...preview.crowd, overflows: true } } };
  return withItem(desk, { ...previewed(desk)!, overflows: true });
}
