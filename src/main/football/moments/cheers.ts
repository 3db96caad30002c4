import { CUE } from '../relevance/lexicon.ts';
import type { Reading } from '../relevance/reading.ts';
import { type Remark, voicesOf } from './crowd.ts';
import { Pulse, Recent } from './sliding-windows.ts';

const SPAN_MS = 30_000;
const USUAL_SPANS = 6;
/** Cheers alone are a goal when there are this many, this share of the posts and this many times the usual. */
const ENOUGH = { voices: 5, share: 0.25, rise: 4 };

/** "GOAL", "Gooool" or "scores" is a cheer; "a goal" in mid-sentence is only talk. */
export function isCheer({ cues, tokens }: Reading): boolean {
  if (cues & (CUE.unreal | CUE.disallowed) || !(cues & CUE.goal)) return false;
  return tokens.some(
    ({ term, form, stretched }, i) =>
      term.cues & CUE.goal && (i < 3 || form === 'upper' || stretched || term.key.length > 4),
  );
}

/** Hears a goal in a crowd that gives no score. */
export class Cheers {
  readonly #recent = new Recent<Remark>(SPAN_MS, 60);
  readonly #pulse = new Pulse();
  readonly #posts: Pulse;

  constructor(posts: Pulse) {
    this.#posts = posts;
  }

  /** Headlines cheer old goals for hours, and they come with links. */
  add(cheer: Remark): void {
    if (cheer.hasLink) return;
    this.#recent.add(cheer);
    this.#pulse.add(cheer.timeMs);
  }

  /** The cheers of a roar that is going up now, unless it gives some score other than the next. */
  roarAt(timeMs: number, goalsKnown: number): Remark[] | undefined {
    const fromMs = timeMs - SPAN_MS;
    const count = this.#pulse.between(fromMs, timeMs);
    if (count < ENOUGH.voices || count < ENOUGH.share * this.#posts.between(fromMs, timeMs)) return undefined;
    if (count < (ENOUGH.rise * this.#pulse.before(fromMs, USUAL_SPANS * SPAN_MS)) / USUAL_SPANS) return undefined;
    const cheers = this.#recent.at(timeMs);
    const fresh = cheers.filter(
      ({ reading: { scoreline } }) => !scoreline || scoreline.goals[0] + scoreline.goals[1] === goalsKnown + 1,
    );
    return voicesOf(fresh) >= Math.max(ENOUGH.voices, 0.8 * cheers.length) ? fresh : undefined;
  }
}
