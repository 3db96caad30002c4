import { type Random, shuffled } from '../../base/random.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import { isProfiled } from '../../stages/engagement/inputs.ts';
import { logCount } from '../../stages/engagement/track-record.ts';
import { mean } from '../evaluation/statistics.ts';
import { MATCHES, type Row } from './rows.ts';
import type { Sample } from './samples.ts';

export const logLikesOf = ({ post }: Row) => logCount(post.likes!);

/**
 * Collections differ in their mean likes. The model predicts on the scale of two anchors: the newest collection with
 * profiles, and the newest without, where matches count as newest. So a prediction depends on the fields that a post has, and never on its file.
 */
export function anchorsOf(samples: readonly Sample[]): Set<string> {
  const collections = [...Map.groupBy(samples, ({ collection }) => collection)].map(([name, members]) => ({
    name,
    hasProfiles: mean(members.map(({ post }) => Number(isProfiled(post)))) > 0.5,
    newest:
      name === MATCHES
        ? '~'
        : members.reduce((time, { post: { createdAt = '' } }) => (createdAt > time ? createdAt : time), ''),
  }));
  const oldestFirst = collections.toSorted((a, b) => Number(a.newest > b.newest) - Number(a.newest < b.newest));
  return new Set(
    [true, false].flatMap((wanted) => oldestFirst.findLast(({ hasProfiles }) => hasProfiles === wanted)?.name ?? []),
  );
}

/** An intercept for each collection but the anchors. It is learnt with the network, and not saved. */
export class Levels {
  readonly parameters: { offsets: Parameter };
  readonly anchors: Set<string>;
  readonly #indices = new Map<string, number>();

  constructor(samples: readonly Sample[]) {
    this.anchors = anchorsOf(samples);
    const usual = mean(samples.filter(({ collection }) => this.anchors.has(collection)).map(logLikesOf));
    const others = [...Map.groupBy(samples, ({ collection }) => collection)].filter(
      ([name]) => !this.anchors.has(name),
    );
    this.parameters = { offsets: new Parameter('bias', [others.length]) };
    others.forEach(([name, members], index) => {
      this.#indices.set(name, index);
      this.parameters.offsets.data[index] = mean(members.map(logLikesOf)) - usual;
    });
  }

  /** Keeps all the anchors' samples, and at most `most` of each other collection's. */
  thinned<Item extends Sample>(samples: readonly Item[], most: number, random: Random): Item[] {
    return [...Map.groupBy(samples, ({ collection }) => collection)].flatMap(([collection, members]) =>
      this.anchors.has(collection) ? members : shuffled(members, random).slice(0, most),
    );
  }

  /** The sample with its collection's level. */
  placed(sample: Sample): Sample {
    const index = this.#indices.get(sample.collection);
    return index === undefined ? sample : { ...sample, level: shareOf(sample) * this.parameters.offsets.data[index]! };
  }

  accumulate(sample: Sample, dOffset: number) {
    const index = this.#indices.get(sample.collection);
    if (index !== undefined) this.parameters.offsets.gradient[index]! += shareOf(sample) * dOffset;
  }
}

/** The share of a collection's offset to apply. The author's track record already includes the rest. */
const shareOf = ({ record }: Sample) => 1 / (1 + (record?.posts ?? 0));
