import type { Graphic } from '../../../../shared/air.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { type Context, stampOf } from './context.ts';
import { delayObstacle } from './delay.ts';
import type { CrowdItem, DeskState } from './state.ts';

type Counted = Pick<CrowdItem, 'matchId' | 'subject' | 'graphic' | 'warnings'>;

/** Only an open poll's figures move once they have been previewed. */
export const isMoving = ({ graphic: { crowd } }: CrowdItem) => crowd?.kind === 'poll' && crowd.isOpen;

/** It is in no rundown, since a count is soon out of date. Its id is negative, so it is never an approval's. */
export function cueCrowd(desk: DeskState, counted: Counted, context: Context): DeskState {
  const stamp = stampOf(desk, context);
  const crowd = {
    ...counted,
    ...stamp,
    id: -desk.serial,
    mode: desk.mode,
    postId: counted.graphic.post.id,
    version: desk.serial,
  };
  return { ...desk, preview: { ...stamp, itemId: crowd.id, deskId: context.deskId, crowd } };
}

/** Replaces a graphic's figures in place, so its cue and its take stay the same. */
export function recount(desk: DeskState, id: number, graphic: Graphic, warnings: string[]): DeskState {
  const { preview, onAir } = desk;
  return {
    ...desk,
    ...(preview?.crowd?.id === id && { preview: { ...preview, crowd: { ...preview.crowd, graphic, warnings } } }),
    ...(onAir?.item.id === id && { onAir: { ...onAir, graphic, item: { ...onAir.item, graphic } } }),
  };
}

/** It leaves the preview and the air, and nothing takes its place. */
export const dropCrowd = (desk: DeskState, id: number): DeskState => ({
  ...desk,
  ...(desk.preview?.itemId === id && { preview: undefined }),
  ...(desk.onAir?.item.id === id && { onAir: undefined, cut: true }),
});

/** Why a graphic of the crowd cannot be taken now. */
export function crowdObstacle(item: CrowdItem, context: Context): string | undefined {
  const { crowdFault, nowMs, settings } = context;
  const fault = crowdFault(item) ?? (item.overflows ? 'Its words do not fit.' : undefined);
  if (fault || isMoving(item)) return fault;
  if (nowMs - item.atMs > settings.staleAfterMinutes * MINUTE_MS)
    return `It was counted over ${settings.staleAfterMinutes} min ago. Preview it again.`;
  // A leap in the mood, or in a scorer's name, gives a goal away.
  return item.subject.kind === 'poll' ? undefined : delayObstacle(item.atMs, context);
}
