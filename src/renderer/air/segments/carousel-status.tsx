import { GalleryHorizontal } from 'lucide-react';
import type { Carousel, DeskView } from '../../../shared/contract/desk.ts';
import { plural, runningTime } from '../../text/format.ts';

/** An item's place in a carousel, from 1, or 0 if it is not in it. */
export const placeIn = (carousel: Carousel | undefined, id: number) =>
  (carousel?.slides.findIndex(({ itemId }) => itemId === id) ?? -1) + 1;

export function CuedCarousel({ carousel: { slides, loop } }: { carousel: Carousel }) {
  const seconds = slides.reduce((sum, slide) => sum + slide.seconds, 0);
  return (
    <p className="carousel-status row figure">
      <GalleryHorizontal /> Carousel of {plural(slides.length, 'post')}, {runningTime(seconds)}
      {loop && ', in a loop'}
    </p>
  );
}

export function PlayingCarousel({ onAir, nowMs }: Pick<DeskView, 'onAir' | 'nowMs'>) {
  if (!onAir?.carousel) return null;
  const { slides, loop } = onAir.carousel;
  const place = placeIn(onAir.carousel, onAir.itemId);
  const left = Math.max(0, Math.ceil((slides[place - 1]?.seconds ?? 0) - (nowMs - onAir.atMs) / 1000));
  return (
    <p className="carousel-status row figure">
      <GalleryHorizontal /> {place} of {slides.length}, {loop || place < slides.length ? 'next' : 'ends'} in {left} s
    </p>
  );
}
