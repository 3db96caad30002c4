import type { ChoiceModel } from './choice/choice-model.ts';
import type { History } from './log/history.ts';

export interface SlateRequest {
  candidates: readonly number[];
  size: number;
  /** r_j: what an engagement with a topic is worth. A topic worth nothing is never chosen. */
  valueOf(topic: number): number;
}

/** In the order chosen, each with its mean chance in the whole slate. */
export type Slate = { topic: number; chance: number }[];

/** Maximises Σ_j p_j(R) · r_j a topic at a time, for one viewer or summed over several. */
export function greedySlate(model: ChoiceModel, viewers: readonly History[], request: SlateRequest): Slate {
  const { size, valueOf } = request;
  let left = request.candidates.filter((topic) => valueOf(topic) > 0);
  let slate: Slate = [];
  while (slate.length < size && left.length > 0) {
    const sets = left.map((topic) => [...slate.map((chosen) => chosen.topic), topic]);
    const width = slate.length + 1;
    const chances = new Float64Array(sets.length * width);
    for (const history of viewers) {
      const own = model.chances(sets.map((shown) => ({ history, shown })));
      for (let i = 0; i < own.length; i++) chances[i]! += own[i]! / viewers.length;
    }
    const worths = sets.map((set, s) =>
      set.reduce((sum, topic, i) => sum + chances[s * width + i]! * valueOf(topic), 0),
    );
    const best = worths.indexOf(Math.max(...worths));
    slate = sets[best]!.map((topic, i) => ({ topic, chance: chances[best * width + i]! }));
    left = left.toSpliced(best, 1);
  }
  return slate;
}
