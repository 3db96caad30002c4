import type { AirPost, Graphic } from '../../../shared/air.ts';
import type { DeskView, RundownItem } from '../../../shared/contract/desk.ts';
import type { PresenterView, Script } from '../../../shared/contract/people.ts';
import { allItems, slidesAfter } from '../../../shared/rundown.ts';

/** Signs that the compatibility form would turn into letters, as it turns ™ into TM. */
const LETTERED_SIGNS = /[\p{Extended_Pictographic}\p{Variation_Selector}\p{Me}℠]/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c]*(?:['’.-][\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*|(?<= )&(?= )/gu;

const wordsIn = (text: string) => text.replace(LETTERED_SIGNS, ' ').normalize('NFKC').match(WORD)?.join(' ') ?? '';

/** Names are often set in styled letters among flags and emoji, which nobody can read out at a glance. */
export const nameToRead = ({ name, handle }: Pick<AirPost, 'name' | 'handle'>) =>
  wordsIn(name) || wordsIn(handle.replace(/\.bsky\.social$/, ''));

const scriptOf = (graphic: Graphic, match?: string): Script => ({
  graphic,
  match,
  readAs: graphic.crowd ? graphic.post.name : nameToRead(graphic.post),
});

const itemOf = (desk: DeskView, itemId: number) => allItems(desk).find(({ id }) => id === itemId);

/** A playing carousel passes over the posts that cannot air. After it, or without one, the preview is next. */
function nextItem(desk: DeskView): RundownItem | undefined {
  const { onAir, preview } = desk;
  const coming = onAir?.carousel ? slidesAfter(onAir.carousel, onAir.itemId) : [];
  return [...coming.map(({ itemId }) => itemOf(desk, itemId)), preview].find(
    (item) => item && !item.obstacle && item.id !== onAir?.itemId,
  );
}

export function presenterView(desk: DeskView): PresenterView {
  const { mode, hold, panic, onAir } = desk;
  const next = hold ? undefined : nextItem(desk);
  return {
    mode,
    isStopped: Boolean(hold ?? (panic && !next)),
    onAir: onAir && scriptOf(onAir.graphic, itemOf(desk, onAir.itemId)?.match),
    next: next && scriptOf(next.graphic, next.match),
  };
}
