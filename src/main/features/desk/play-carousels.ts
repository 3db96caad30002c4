import { messageOf } from '../../base/errors.ts';
import { CORE, type Desk } from './desk.ts';
import { clear } from './rules/air.ts';
import { advance, isSlideOver, nextSlide } from './rules/carousel.ts';

const TICK_MS = 100;

/** Moves a playing carousel on. `cutIfBlanked` ends it if the core was silent for so long that the outputs went blank. */
export function playCarousels(desk: Desk, cutIfBlanked: () => void, closing: AbortSignal) {
  function tick() {
    if (!desk.state.onAir?.carousel) return;
    cutIfBlanked();
    const context = desk.context();
    if (!isSlideOver(desk.state, context)) return;
    try {
      const { item, skipped } = nextSlide(desk.state, context);
      if (skipped.length > 0) desk.notify(skipped.join(' '));
      desk.decide(CORE, [item ? 'The carousel moved on.' : 'The carousel ended.', ...skipped].join(' '), advance);
    } catch (error) {
      // A take that cannot be logged does not happen, and the last post must not stay up for ever.
      const reason = `The carousel stopped. ${messageOf(error)}`;
      desk.notify(reason);
      desk.pull(CORE, reason, clear);
      desk.record();
    }
  }
  const timer = setInterval(tick, TICK_MS).unref();
  closing.addEventListener('abort', () => clearInterval(timer));
}
