import type { DeskView } from './contract/desk.ts';

/** The items of every segment, the current one's first. */
export const allItems = ({ rundown, otherItems }: DeskView) => [...rundown, ...otherItems];

/** A carousel's slides in the order in which they follow the item on air. */
export function slidesAfter<Slide extends { itemId: number }>(
  { slides, loop }: { slides: readonly Slide[]; loop: boolean },
  onAirId: number,
): Slide[] {
  const at = slides.findIndex(({ itemId }) => itemId === onAirId);
  return [...slides.slice(at + 1), ...(loop ? slides.slice(0, at) : [])];
}
