import { airSeconds } from '../../../../shared/air-time.ts';
import { SECOND_MS } from '../../../../shared/durations.ts';
import { slidesAfter } from '../../../../shared/rundown.ts';
import { clear, putOnAir } from './air.ts';
import { takeObstacle } from './checks.ts';
import { type Context, graphicOf, isWithin } from './context.ts';
import { NOT_LISTED, cue } from './running-order.ts';
import { type Approval, type DeskState, type Outcome, type Slide, approvalsOf, refuse } from './state.ts';

/** Fixes the list, and how each post is drawn. Only posts that could be taken now may be in it. */
export function cueCarousel(
  desk: DeskState,
  { itemIds, seconds, loop }: { itemIds: number[]; seconds: number; loop: boolean },
  context: Context,
): Outcome {
  if (new Set(itemIds).size < itemIds.length) return refuse('A post can be in a carousel only once.');
  const slides: Slide[] = [];
  for (const itemId of itemIds) {
    const item = approvalsOf(desk).find(({ id }) => id === itemId);
    const fault = item ? takeObstacle(desk, item, context) : NOT_LISTED;
    if (!item || fault) return refuse(`Post ${slides.length + 1} of the carousel cannot air. ${fault}`);
    const { template, pictureId, avatarId } = graphicOf(item, context.factsOf(item));
    slides.push({ itemId, template, pictureId, avatarId, seconds: Math.max(seconds, airSeconds(item.post, template)) });
  }
  const cued = cue(desk, itemIds[0]!, context);
  return { ...cued, preview: { ...cued.preview!, carousel: { id: desk.serial, slides, loop } } };
}

export function isSlideOver(desk: DeskState, context: Context): boolean {
  const slide = desk.onAir?.carousel?.slides.find(({ itemId }) => itemId === desk.onAir?.item.id);
  return slide !== undefined && !isWithin(slide.seconds * SECOND_MS, desk.onAir, context);
}

function slideObstacle(desk: DeskState, slide: Slide, item: Approval | undefined, context: Context) {
  if (!item) return 'Its approval was withdrawn.';
  const { template, pictureId, avatarId } = graphicOf(item, context.factsOf(item));
  const isAsPreviewed = template === slide.template && pictureId === slide.pictureId && avatarId === slide.avatarId;
  return takeObstacle(desk, item, context) ?? (isAsPreviewed ? undefined : 'It is not drawn as it was previewed.');
}

/** The next post of the playing carousel that could be taken now, and why each before it is skipped. */
export function nextSlide(desk: DeskState, context: Context): { item?: Approval; skipped: string[] } {
  const carousel = desk.onAir!.carousel!;
  const skipped: string[] = [];
  for (const slide of slidesAfter(carousel, desk.onAir!.item.id)) {
    const item = desk.rundown.find(({ id }) => id === slide.itemId);
    const fault = slideObstacle(desk, slide, item, context);
    if (!fault) return { item, skipped };
    skipped.push(`Skipped post ${carousel.slides.indexOf(slide) + 1} of the carousel. ${fault}`);
  }
  return { skipped };
}

/** A change of slide does not count as a desk's take, so it never makes the next take wait. */
export function advance(desk: DeskState, context: Context): DeskState {
  const { item } = nextSlide(desk, context);
  const { by, carousel } = desk.onAir!;
  return item ? putOnAir(desk, item, { ...context, by }, carousel) : clear(desk);
}
