import type { Poll, PollQuestion } from '../../../shared/contract/crowd.ts';
import { riskFlags } from '../../../shared/risks.ts';
import type { Scores } from '../../../shared/scores.ts';
import type { Services } from '../../live/services.ts';
import { HOLD, thresholdHolds } from '../../ranking/holds.ts';

const POLLS_KEPT = 200;

/** An answer is read alone and after its question, since either way can be the one that alleges something. */
function postsOf({ question, options }: PollQuestion) {
  const answers = options.flatMap(({ label, terms }) => [label, terms[0]!, `${question} ${label}`]);
  return [...new Set([question, ...answers])].map((text) => ({ id: 'poll', text }));
}

/** An editor types a poll's words, so they pass the checks that a post's do before they can air. */
export class Wording {
  readonly #services: Services;
  /** By poll id. `model` is the engine's id. */
  readonly #scored = new Map<number, { model: string; scores: Scores[] }>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** Scores it on the best lane, unless the present models have. */
  async check(poll: Poll) {
    const { engine } = this.#services;
    while (!this.#scoresOf(poll)) {
      const { id: model, scorer } = engine;
      const scores = await scorer.scoreBest(postsOf(poll), await engine.encoder());
      this.#scored.delete(poll.id);
      if (this.#scored.size >= POLLS_KEPT) this.#scored.delete(this.#scored.keys().next().value!);
      this.#scored.set(poll.id, { model, scores });
    }
  }

  /** What holds its words now, less what it was released from. It never waits: until `check`, the fast lane answers. */
  holdsOn(poll: Poll): string[] {
    const { engine, settings } = this.#services;
    const { thresholds } = settings.value;
    const scores = this.#scoresOf(poll) ?? postsOf(poll).map((post) => engine.scorer.score(post));
    const holds = scores.flatMap((each) => [
      ...riskFlags(each, thresholds.risks).flatMap(({ label, action }) => (action === 'hold' ? label : [])),
      ...(thresholdHolds(each, thresholds) & HOLD.toxic ? ['Toxic'] : []),
    ]);
    return [...new Set(holds)].filter((hold) => !poll.waived?.includes(hold));
  }

  #scoresOf({ id }: Poll): Scores[] | undefined {
    const scored = this.#scored.get(id);
    return scored?.model === this.#services.engine.id ? scored.scores : undefined;
  }
}
