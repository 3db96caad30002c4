import { airSeconds } from '../../../shared/air-time.ts';
import type { DeskView, RundownItem } from '../../../shared/contract/desk.ts';
import { allItems } from '../../../shared/rundown.ts';
import { createDeskStore } from '../../core/desk-memory.ts';
import { useStore } from '../../ui/store.ts';

/** The id of the segment that this desk is preparing, and approves into. With null, it follows the current one. */
export const preparing = createDeskStore<number | null>('preparing', null);

export const itemsOf = (air: DeskView, id: number) => allItems(air).filter(({ segmentId }) => segmentId === id);

export const waitingOf = (items: RundownItem[]) => items.filter(({ airedMs }) => airedMs === undefined);

/** The air time of those that have yet to air. */
export const secondsOf = (items: RundownItem[]) =>
  waitingOf(items).reduce((sum, { graphic }) => sum + airSeconds(graphic.post, graphic.template), 0);

/** The segment that this desk's rundown shows. */
export function useOpenSegment(air: DeskView) {
  const chosenId = useStore(preparing);
  const withId = (wanted: number | null) => air.segments.find(({ id }) => id === wanted);
  const { id, name } = withId(chosenId) ?? withId(air.currentSegmentId)!;
  return { id, name, isCurrent: id === air.currentSegmentId, items: itemsOf(air, id) };
}

export type OpenSegment = ReturnType<typeof useOpenSegment>;
