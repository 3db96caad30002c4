import { shuffled } from '../../base/random.ts';
import type { EpochLoss } from '../../ml/model-files/manifest.ts';
import { isProfiled } from '../../stages/engagement/inputs.ts';
import { Network } from '../../stages/engagement/network.ts';
import { splitRows } from '../training/split.ts';
import { type TrainerContext, fitStage } from './fit-stage.ts';
import { fitWording } from './fit-wording.ts';
import { Levels } from './levels.ts';
import { hasLikes, isMatch, sideOf } from './rows.ts';
import { type Sample, withRecords } from './samples.ts';

const SAMPLES_TO_STANDARDISE = 4000;
/** Multipliers of the learning rates, for weights that have been trained already. */
const RATES = { continuing: 0.3, matches: 0.5 };

export type Samples = Record<'train' | 'validation', readonly Sample[]>;

const isLikedMatch = (sample: Sample) => isMatch(sample) && hasLikes(sample);
const teachesWorth = ({ label, taught }: Sample) => Boolean(label ?? taught);
const withoutLikes = (sample: Sample): Sample => ({ ...sample, post: { ...sample.post, likes: undefined } });

/** Trains in two stages: on worth and the likes of general collections, and then on the likes of the matches. */
export class Trainer {
  readonly network: Network;
  readonly levels: Levels;
  readonly #context: TrainerContext;
  readonly #general: Samples;
  readonly #worth: Samples;
  readonly #matches: Sample[];
  #knowsLikes: boolean;

  /** Given a network, it continues from that one's weights. */
  constructor({ train, validation }: Samples, context: TrainerContext, network?: Network) {
    const { settings, random } = (this.#context = context);
    const general = (samples: readonly Sample[]) =>
      samples
        .filter((sample) => hasLikes(sample) && !isMatch(sample))
        .map((sample) => ({ ...sample, label: undefined, taught: undefined }));
    const worth = (samples: readonly Sample[]) => samples.filter(teachesWorth).map(withoutLikes);
    this.#general = { train: withRecords(general(train)), validation: general(validation) };
    this.#worth = { train: worth(train), validation: worth(validation) };
    this.#matches = [...train, ...validation].filter(isLikedMatch);
    this.#knowsLikes = network !== undefined;
    this.levels = new Levels(train.filter(hasLikes));
    this.network = network ?? new Network(settings, train[0]!.embeddings!.text.length, random);
    if (!network) this.network.inputs.standardiseOn(shuffled(train, random).slice(0, SAMPLES_TO_STANDARDISE));
  }

  /** It sees no match's likes, so evaluation can continue from it once for each match that it leaves out. */
  async fitGeneral(): Promise<EpochLoss[]> {
    const stage = {
      name: 'worth and likes',
      epochs: this.#context.settings.epochs,
      rate: this.#knowsLikes ? RATES.continuing : 1,
      validation: [...this.#general.validation, ...this.#worth.validation],
      examples: () => [...this.#generalEpoch(), ...this.#worth.train],
    };
    if (stage.validation.length === 0) return [];
    this.#knowsLikes ||= this.#general.train.length > 0;
    return (await fitStage(this.network, this.levels, stage, this.#context)).curve;
  }

  async fitMatches(isUsed: (sample: Sample) => boolean = () => true): Promise<EpochLoss[]> {
    const { settings, random, progress } = this.#context;
    const { network, levels } = this;
    const matches = this.#matches.filter(isUsed).map((sample) => ({ ...sample, label: undefined, taught: undefined }));
    if (matches.length === 0) return [];
    await progress('wording of the matches');
    const own = splitRows(fitWording(network.inputs.wording, matches, settings), sideOf);
    const stage = {
      name: 'likes of the matches',
      ...(this.#knowsLikes
        ? { epochs: settings.matchEpochs, rate: RATES.matches }
        : { epochs: settings.epochs, rate: 1 }),
      validation: [...this.#general.validation, ...own.validation],
      // Mix in as many posts with profiles, or the network would forget what profiles tell it.
      examples: () => [
        ...own.train,
        ...shuffled(
          this.#generalEpoch().filter(({ post }) => isProfiled(post)),
          random,
        ).slice(0, own.train.length),
      ],
    };
    // Freeze the latent text features, which would overfit: the wording regression already covers these n-grams.
    network.text.isFrozen = this.#knowsLikes;
    const { curve } = await fitStage(network, levels, stage, this.#context);
    network.text.isFrozen = false;
    return curve;
  }

  #generalEpoch(): Sample[] {
    return this.levels.thinned(this.#general.train, this.#context.settings.otherRows, this.#context.random);
  }
}
