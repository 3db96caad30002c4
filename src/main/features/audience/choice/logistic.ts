import { sigmoid } from '../../../ml/nn/layers.ts';
import { Parameter } from '../../../ml/nn/parameter.ts';
import { type History, RECENT_PERIODS } from '../log/history.ts';
import { type Example, type Offer, type TrainableModel, crossEntropy } from './choice-model.ts';

const INPUTS = 2 + RECENT_PERIODS;

/** The paper's baseline: a logistic regression for each topic, on its own R, E^∞ and E^T. */
export class TopicRegressions implements TrainableModel {
  readonly parameters: { weight: Parameter; bias: Parameter };
  readonly #x = new Float32Array(INPUTS);

  constructor(topics: number) {
    this.parameters = { weight: new Parameter('weight', [topics, INPUTS]), bias: new Parameter('bias', [topics]) };
  }

  refresh() {}

  chances(offers: readonly Offer[]) {
    return Float32Array.from(offers.flatMap(({ history, shown }) => shown.map((j) => this.#chance(history, j, true))));
  }

  learn(batch: readonly Example[]): number {
    const { gradient, shape } = this.parameters.weight;
    let loss = 0;
    for (const { history, shown, engaged } of batch) {
      for (let j = 0; j < shape[0]!; j++) {
        const [chance, label] = [this.#chance(history, j, shown.includes(j)), engaged.includes(j)];
        loss += crossEntropy(chance, label);
        this.parameters.bias.gradient[j]! += chance - Number(label);
        for (let i = 0; i < INPUTS; i++) gradient[j * INPUTS + i]! += (chance - Number(label)) * this.#x[i]!;
      }
    }
    return loss;
  }

  #chance({ topics, periods }: History, j: number, isShown: boolean): number {
    const own = topics.find(({ topic }) => topic === j);
    const x = this.#x;
    x[0] = Number(isShown);
    x[1] = own ? own.hits / periods : 0;
    for (let t = 0; t < RECENT_PERIODS; t++) x[2 + t] = own ? (own.recent >> t) & 1 : 0;
    let logit = this.parameters.bias.data[j]!;
    for (let i = 0; i < INPUTS; i++) logit += this.parameters.weight.data[j * INPUTS + i]! * x[i]!;
    return sigmoid(logit);
  }
}
