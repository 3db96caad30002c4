import type { Post } from '../../../shared/post.ts';
import type { FeatureValue } from '../../../shared/scores.ts';
import type { Random } from '../../base/random.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import type { TrackRecord } from '../models.ts';
import { CATEGORICAL, type Categorical, type Facts, factsOf, NUMERICAL, type Numerical } from './features.ts';
import type { MatchPrior } from './match-prior.ts';
import type { EngagementSettings } from './settings.ts';
import { type TextCounts, TextScanner } from './text-scan.ts';

export interface Example {
  post: Post;
  record?: TrackRecord;
  /** Half precision while training, to save memory. */
  embeddings?: { text: ArrayLike<number>; bio?: ArrayLike<number> };
  /** In training, from models that have not seen the post's match. */
  wording?: number;
  lift?: number;
  /** In training, what its hashed words and its embeddings are multiplied by. */
  gains?: Record<'words' | 'embeddings', number>;
}

const NUMBER = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 });

/** Turns a batch of posts into the network's sparse inputs: hashed words, x_c and x_n. */
export class Inputs {
  readonly words = new SparseMatrix();
  readonly bioWords = new SparseMatrix();
  readonly categorical = new SparseMatrix();
  readonly numerical = new SparseMatrix();
  readonly columns: Record<'words' | 'bioWords' | 'categorical' | 'numerical', number>;
  readonly #nGrams = new SparseMatrix();
  readonly #prior: MatchPrior;
  readonly #settings: EngagementSettings;
  readonly #scanners: Record<'text' | 'bio', TextScanner>;
  readonly #categorical: Categorical[];
  readonly #numerical: Numerical[];

  constructor(settings: EngagementSettings, prior: MatchPrior) {
    this.#prior = prior;
    const { hashBits, features } = (this.#settings = settings);
    const used = ({ published }: Categorical | Numerical) => published || features === 'all';
    this.#categorical = CATEGORICAL.filter(used);
    this.#numerical = NUMERICAL.filter(used);
    this.#scanners = {
      text: new TextScanner(this.#nGrams, hashBits),
      bio: new TextScanner(this.bioWords, hashBits - 3),
    };
    this.columns = {
      words: 2 ** (hashBits - 1),
      bioWords: 2 ** (hashBits - 3),
      categorical: this.#categorical.reduce((sum, { values }) => sum + values.length + 1, 0),
      numerical: this.#numerical.reduce((sum, { steps }) => sum + steps + 2, 0),
    };
  }

  get names(): string[] {
    const hashed = this.#settings.features === 'all' ? ['Hashed words', 'Hashed bio words'] : [];
    const tabular = [...this.#categorical, ...this.#numerical].map(({ name }) => name);
    return ['Text embedding', 'Bio embedding', ...hashed, ...tabular];
  }

  write(examples: readonly Example[], training?: Random): Facts[] {
    for (const matrix of [this.words, this.bioWords, this.categorical, this.numerical]) matrix.clear();
    const all = examples.map(({ post, record, wording, lift, gains }) => {
      const counts = this.#writeWords(post, gains?.words);
      wording ??= this.#prior.wordingOf(this.#nGrams, counts);
      lift ??= record && this.#prior.liftOf(this.#nGrams, counts);
      const facts = factsOf(post, counts, record, wording, lift);
      this.#writeCategorical(facts);
      this.#writeNumerical(facts);
      return facts;
    });
    if (training)
      for (const matrix of [this.words, this.bioWords]) dropOut(matrix, this.#settings.wordDropout, training);
    return all;
  }

  describe(post: Post, record?: TrackRecord): FeatureValue[] {
    const facts = this.write([{ post, record }])[0]!;
    const shown = (value: number | undefined) => (value === undefined ? undefined : NUMBER.format(value));
    return [
      { group: 'text', name: 'Words', value: shown(facts.counts.words) },
      { group: 'text', name: 'Bio', value: post.author?.bio === '' ? 'none' : post.author?.bio },
      ...this.#categorical.map(({ name, values, of }): FeatureValue => ({
        group: 'categorical',
        name,
        value: values[of(facts) ?? -1],
      })),
      ...this.#numerical.map(({ name, of }): FeatureValue => ({ group: 'numerical', name, value: shown(of(facts)) })),
    ];
  }

  #writeWords({ text, media, author }: Post, gain = 1): TextCounts {
    const { words, bioWords } = this;
    const nGrams = this.#nGrams.clear();
    const counts = this.#scanners.text.scan(text, Boolean(media?.length));
    // The network keeps several weights for a bucket, so it has half as many buckets as the prior.
    for (let e = 0; e < nGrams.size; e++) words.add(nGrams.indices[e]! >> 1);
    toLength(words, gain);
    words.endRow();
    if (author?.bio) this.#scanners.bio.scan(author.bio);
    toLength(bioWords, gain);
    bioWords.endRow();
    return counts;
  }

  /** One-hot, with a last column for "absent". */
  #writeCategorical(facts: Facts) {
    let column = 0;
    for (const { values, of } of this.#categorical) {
      const value = of(facts) ?? -1;
      this.categorical.add(column + (value >= 0 && value < values.length ? value : values.length));
      column += values.length + 1;
    }
    this.categorical.endRow();
  }

  /**
   * A feature has a column for its value and one for each step of its range, of which the two nearest the value share
   * a weight of 1. With those, a linear layer can follow any curve. An absent feature is all zeros.
   */
  #writeNumerical(facts: Facts) {
    const x = this.numerical;
    const curved = this.#settings.features === 'all';
    let column = 0;
    for (const { steps, scale, of } of this.#numerical) {
      const value = of(facts);
      if (value !== undefined) {
        const position = Math.min(steps, Math.max(0, scale(value)));
        const step = curved ? Math.floor(position) : 0;
        const beyond = curved ? position - step : 0;
        if (position > 0) x.add(column, (4 * position) / steps);
        x.add(column + 1 + step, 1 - beyond);
        if (beyond > 0) x.add(column + 2 + step, beyond);
      }
      column += steps + 2;
    }
    x.endRow();
  }
}

/** Scales the open row, so that a long text does not outweigh a short one. */
function toLength({ rows, starts, size, values }: SparseMatrix, length: number) {
  const value = length / Math.sqrt(size - starts[rows]!);
  for (let e = starts[rows]!; e < size; e++) values[e] = value;
}

function dropOut({ size, values }: SparseMatrix, share: number, random: Random) {
  for (let e = 0; e < size; e++) values[e]! *= Number(random() >= share) / (1 - share);
}
