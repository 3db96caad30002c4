import { shuffled } from '../../base/random.ts';
import type { EpochLoss } from '../../ml/model-files/manifest.ts';
import { MatchPrior } from '../../stages/engagement/match-prior.ts';
import { Network } from '../../stages/engagement/network.ts';
import { splitOf, splitRows } from '../training/split.ts';
import { fitLikes, type Samples, type TrainerContext } from './descent.ts';
import { fitPrior } from './fit-prior.ts';
import { Levels } from './levels.ts';
import { isMatch } from './rows.ts';
import { type Sample, withRecords } from './samples.ts';

const SAMPLES_TO_STANDARDISE = 4000;
/** Shares of the learning rates, for weights that have been trained already. */
const RATES = { continuing: 0.3, matches: 0.15 };

/** Trains the full lane in two stages: on the general collections, and then on the matches. */
export class Trainer {
  readonly network: Network;
  readonly levels: Levels;
  readonly #context: TrainerContext;
  readonly #general: Samples;
  readonly #matches: Sample[];
  #isTrained: boolean;

  /** Given a network, it continues from that one's weights. */
  constructor({ train, validation }: Samples, context: TrainerContext, network?: Network) {
    const { settings, random } = (this.#context = context);
    const general = (samples: readonly Sample[]) => samples.filter((sample) => !isMatch(sample));
    this.#general = { train: withRecords(general(train)), validation: general(validation) };
    this.#matches = [...train, ...validation].filter(isMatch);
    this.#isTrained = network !== undefined;
    this.levels = new Levels(train);
    this.network =
      network ?? new Network(settings, new MatchPrior(settings.hashBits), train[0]!.embeddings!.text.length, random);
    if (!network) this.network.initialiseOn(shuffled(train, random).slice(0, SAMPLES_TO_STANDARDISE));
  }

  /** It sees no match, so evaluation can continue from it once for each match that it leaves out. */
  async fitGeneral(name = 'full lane'): Promise<EpochLoss[]> {
    const { train, validation } = this.#general;
    if (train.length === 0 || validation.length === 0) return [];
    const { epochs } = this.#context.settings;
    const rate = this.#isTrained ? RATES.continuing : 1;
    this.#isTrained = true;
    const stage = { name, epochs, rate, validation, examples: () => this.#generalEpoch() };
    return (await fitLikes(this.network, this.levels, stage, this.#context)).curve;
  }

  async fitMatches(isUsed: (sample: Sample) => boolean = () => true): Promise<EpochLoss[]> {
    const { settings, random, progress } = this.#context;
    let matches = this.#matches.filter(isUsed);
    if (matches.length === 0) return [];
    await progress('wording of the matches');
    if (settings.features === 'all') matches = fitPrior(this.network.prior, matches, this.#general.train, settings);
    const own = splitRows(matches, ({ post }) => splitOf(post.id));
    const rate = this.#general.train.length > 0 ? RATES.matches : RATES.continuing;
    const stage = {
      name: 'full lane on the matches',
      ...(this.#isTrained
        ? { epochs: settings.matchEpochs, rate, keepText: true }
        : { epochs: settings.epochs, rate: 1 }),
      validation: [...this.#general.validation, ...own.validation],
      // Twice as many general posts go with them, or what those taught would be lost.
      examples: () => [...own.train, ...shuffled(this.#generalEpoch(), random).slice(0, 2 * own.train.length)],
    };
    return (await fitLikes(this.network, this.levels, stage, this.#context)).curve;
  }

  #generalEpoch(): Sample[] {
    return this.levels.thinned(this.#general.train, this.#context.settings.otherRows, this.#context.random);
  }
}
