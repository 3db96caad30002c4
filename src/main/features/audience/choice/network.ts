// S. R. Karra and T. Tulabandhula, "Choice-Aware User Engagement Modeling and Optimization on Social Media", 2021.
// J topics, H time filters. For each topic, z = [R, R̄, E^∞, Ē^∞, E^H, Ē^H] and p = sigmoid(θ · [1, z]).
import type { Random } from '../../../base/random.ts';
import { Dense, type Layer, Relu, Sequence, sigmoid } from '../../../ml/nn/layers.ts';
import { Matrix } from '../../../ml/nn/matrix.ts';
import { Parameter, type Parameters, parametersOf } from '../../../ml/nn/parameter.ts';
import type { History } from '../log/history.ts';
import { Bottleneck } from './bottleneck.ts';
import { type Example, type Offer, type TrainableModel, crossEntropy } from './choice-model.ts';
import { RIVAL_INPUTS, Rivals } from './rivals.ts';
import type { ChoiceSettings } from './settings.ts';
import { TimeFilters } from './time-filters.ts';

// Offsets in z. Each pooled input, X̄, follows its own. E^H and Ē^H come next, then those of `exposure` and `rivals`.
const [SHOWN, SHOWN_POOLED, HITS, HITS_POOLED, FILTERED] = [0, 1, 2, 3, 4];
const [MISSES, MISSES_POOLED, ALL_HITS, ALL_MISSES, ALL_RECENT, NEWNESS, VOLUME, EXPOSURE_INPUTS] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];

export class ChoiceNetwork implements TrainableModel {
  readonly parameters: Parameters;
  readonly #settings: ChoiceSettings;
  readonly #everyTopic: number[];
  readonly #filters: TimeFilters;
  readonly #pools: Record<'shown' | 'lifetime' | 'recent', Bottleneck>;
  readonly #parts: (Bottleneck | TimeFilters)[];
  readonly #theta: Layer;
  readonly #bias: Parameter;
  readonly #rivals?: Rivals;
  readonly #z: Matrix;
  readonly #dLogits = new Matrix(1);

  constructor(topics: number, settings: ChoiceSettings, random?: Random) {
    const { filters, bottleneck, hidden, exposure, oneBottleneck, topicBias, rivals } = (this.#settings = settings);
    this.#everyTopic = Array.from({ length: topics }, (_, topic) => topic);
    const shown = new Bottleneck(topics, bottleneck, random);
    const another = () => (oneBottleneck ? shown : new Bottleneck(topics, bottleneck, random));
    this.#pools = { shown, lifetime: another(), recent: another() };
    this.#filters = new TimeFilters(filters, random);
    this.#parts = [this.#filters, ...new Set(Object.values(this.#pools))];
    this.#z = new Matrix(FILTERED + 2 * filters + (exposure ? EXPOSURE_INPUTS : 0) + (rivals ? RIVAL_INPUTS : 0));
    const first = new Dense(this.#z.columns, hidden || 1, random);
    this.#theta = hidden ? new Sequence([first, new Relu(hidden), new Dense(hidden, 1, random)]) : first;
    this.#bias = new Parameter('bias', [topics]);
    this.#rivals = rivals ? new Rivals(shown, this.#bias) : undefined;
    this.parameters = {
      ...parametersOf({ filters: this.#filters, ...(oneBottleneck ? { shown } : this.#pools), theta: this.#theta }),
      ...(topicBias && { bias: this.#bias }),
    };
    this.refresh();
  }

  refresh() {
    for (const part of this.#parts) part.refresh();
  }

  chances(offers: readonly Offer[]) {
    return this.#forward(offers, true);
  }

  learn(batch: readonly Example[]): number {
    const { shownOnly } = this.#settings;
    const chances = this.#forward(batch, shownOnly);
    const dLogits = this.#dLogits.resize(chances.length);
    const dBias = this.#bias.gradient;
    let [loss, row] = [0, 0];
    for (const { shown, engaged } of batch) {
      for (const j of shownOnly ? shown : this.#everyTopic) {
        const label = engaged.includes(j);
        loss += crossEntropy(chances[row]!, label);
        dBias[j]! += dLogits.data[row] = chances[row++]! - Number(label);
      }
    }
    const dz = this.#theta.backward(dLogits).data;
    row = 0;
    for (const offer of batch) {
      const scale = this.#scaleOf(offer.history);
      for (const j of shownOnly ? offer.shown : this.#everyTopic) {
        this.#unpool(offer, scale, j, dz, row++ * this.#z.columns);
        this.#rivals?.backward(offer, scale, j, dz, row * this.#z.columns - RIVAL_INPUTS);
      }
    }
    for (const part of this.#parts) part.backward();
    return loss;
  }

  #forward(offers: readonly Offer[], shownOnly: boolean): Float32Array {
    const rowsOf = (offer: Offer) => (shownOnly ? offer.shown : this.#everyTopic);
    const z = this.#z.zeros(offers.reduce((rows, offer) => rows + rowsOf(offer).length, 0));
    const chances = new Float32Array(z.rows);
    let row = 0;
    for (const offer of offers) {
      const scale = this.#scaleOf(offer.history);
      for (const j of rowsOf(offer)) {
        this.#pool(offer, scale, j, z.data, row * z.columns);
        this.#rivals?.forward(offer, scale, j, z.data, (row + 1) * z.columns - RIVAL_INPUTS);
        chances[row++] = this.#bias.data[j]!;
      }
    }
    const logits = this.#theta.forward(z).data;
    for (row = 0; row < z.rows; row++) chances[row] = sigmoid(logits[row]! + chances[row]!);
    return chances;
  }

  /** Turns counts into frequencies: per period as published, or per the viewer's mean impressions of a topic. */
  #scaleOf({ periods, topics }: History): number {
    if (!this.#settings.exposure) return 1 / Math.max(1, periods);
    let impressions = 0;
    for (const { hits, misses } of topics) impressions += hits + misses;
    return 1 / (1 + impressions / this.#everyTopic.length);
  }

  /** Writes topic j's z, from `at`. */
  #pool({ history, shown, volumes }: Offer, scale: number, j: number, z: Float32Array, at: number) {
    const { filters: H, exposure } = this.#settings;
    const { table } = this.#filters;
    const [J, pools] = [this.#everyTopic.length, this.#pools];
    const extra = at + FILTERED + 2 * H;
    for (const k of shown) {
      if (k === j) z[at + SHOWN] = 1;
      z[at + SHOWN_POOLED]! += pools.shown.gram[j * J + k]!;
    }
    let [pooledHits, pooledMisses, allHits, allMisses, allRecent] = [0, 0, 0, 0, 0];
    for (const { topic: k, hits, misses, recent } of history.topics) {
      const likeness = pools.lifetime.gram[j * J + k]!;
      pooledHits += likeness * hits;
      pooledMisses += likeness * misses;
      allHits += hits;
      allMisses += misses;
      if (k === j) {
        z[at + HITS] = hits * scale;
        if (exposure) z[extra + MISSES] = misses * scale;
        for (let h = 0; h < H; h++) z[at + FILTERED + h] = table[recent * H + h]!;
      }
      if (recent === 0) continue;
      allRecent += recent & 1;
      const weight = pools.recent.gram[j * J + k]!;
      for (let h = 0; h < H; h++) z[at + FILTERED + H + h]! += weight * table[recent * H + h]!;
    }
    z[at + HITS_POOLED] = pooledHits * scale;
    if (!exposure) return;
    z[extra + MISSES_POOLED] = pooledMisses * scale;
    z[extra + ALL_HITS] = Math.log1p(allHits * scale);
    z[extra + ALL_MISSES] = Math.log1p(allMisses * scale);
    z[extra + ALL_RECENT] = Math.log1p(allRecent);
    z[extra + NEWNESS] = scale;
    z[extra + VOLUME] = volumes ? Math.log(volumes[j] || 1) : 0;
  }

  /** Passes the gradient of topic j's z on to the bottlenecks and the time filters. */
  #unpool({ history, shown }: Offer, scale: number, j: number, dz: Float32Array, at: number) {
    const { filters: H, exposure } = this.#settings;
    const { table, dTable } = this.#filters;
    const [J, pools] = [this.#everyTopic.length, this.#pools];
    const dHits = dz[at + HITS_POOLED]! * scale;
    const dMisses = exposure ? dz[at + FILTERED + 2 * H + MISSES_POOLED]! * scale : 0;
    for (const k of shown) pools.shown.dGram[j * J + k]! += dz[at + SHOWN_POOLED]!;
    for (const { topic: k, hits, misses, recent } of history.topics) {
      pools.lifetime.dGram[j * J + k]! += dHits * hits + dMisses * misses;
      if (recent === 0) continue;
      const weight = pools.recent.gram[j * J + k]!;
      let dWeight = 0;
      for (let h = 0; h < H; h++) {
        const dPooled = dz[at + FILTERED + H + h]!;
        dWeight += dPooled * table[recent * H + h]!;
        dTable[recent * H + h]! += dPooled * weight + (k === j ? dz[at + FILTERED + h]! : 0);
      }
      pools.recent.dGram[j * J + k]! += dWeight;
    }
  }
}
