import type { AirPost, Graphic } from '../../../shared/air.ts';
import type { DeskView } from '../../../shared/contract/desk.ts';
import type { PresenterView, Script } from '../../../shared/contract/people.ts';

/** Signs that the compatibility form would turn into letters, as it turns ™ into TM. */
const LETTERED_SIGNS = /[\p{Extended_Pictographic}\p{Variation_Selector}\p{Me}℠]/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c]*(?:['’.-][\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*|(?<= )&(?= )/gu;

const wordsIn = (text: string) => text.replace(LETTERED_SIGNS, ' ').normalize('NFKC').match(WORD)?.join(' ') ?? '';

/** Names are often set in styled letters among flags and emoji, which nobody can read out at a glance. */
export const nameToRead = ({ name, handle }: Pick<AirPost, 'name' | 'handle'>) =>
  wordsIn(name) || wordsIn(handle.replace(/\.bsky\.social$/, ''));

const scriptOf = (graphic: Graphic): Script => ({ graphic, readAs: nameToRead(graphic.post) });

export function presenterView({ mode, hold, panic, onAir, preview }: DeskView): PresenterView {
  const isNext = preview && !preview.obstacle && !hold && preview.id !== onAir?.itemId;
  return {
    mode,
    isStopped: Boolean(hold ?? (panic && !isNext)),
    onAir: onAir && scriptOf(onAir.graphic),
    next: isNext ? scriptOf(preview.graphic) : undefined,
  };
}
