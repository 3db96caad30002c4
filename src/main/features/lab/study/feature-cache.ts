import type { Post } from '../../../../shared/post.ts';
import { CATEGORICAL, type Facts, NUMERICAL } from '../../../stages/engagement/features.ts';
import { logCount } from '../../../stages/engagement/track-record.ts';
import { factsAbout } from '../facts.ts';
import { TermTable, type Tokens } from './term-table.ts';

export interface Column {
  name: string;
  of(facts: Facts, post: Post): number | undefined;
  /** A categorical feature's names for its values. */
  values?: string[];
  /** For the columns of the correlation matrix: the scale that the thesis uses. */
  correlatedAs?(value: number): number;
}

/** These come from other posts, so they are no part of the data. */
const DERIVED = new Set(['Author’s usual likes', 'Posts in track record', 'Author’s gain with or without media']);

/** Likes, reposts, and the model's own features, so that the Lab shows just what the model is given. */
export const COLUMNS: Column[] = [
  { name: 'Likes', of: (_, post) => post.likes, correlatedAs: logCount },
  { name: 'Reposts', of: (_, post) => post.reposts, correlatedAs: logCount },
  ...NUMERICAL.filter(({ name }) => !DERIVED.has(name)).map(({ name, of, published, scale }) => ({
    name,
    of,
    correlatedAs: published && scale,
  })),
  ...CATEGORICAL.map(({ name, of, values, published }) => ({ name, of, values, correlatedAs: published && Number })),
];

export interface PostFeatures {
  /** By COLUMNS, with NaN for an absent field. */
  values: number[];
  text: Tokens;
  bio?: Tokens;
}

/** The features and words of the posts that have been read so far. */
export class FeatureCache {
  readonly terms = new TermTable();
  readonly #byKey = new Map<number, PostFeatures>();

  get(key: number) {
    return this.#byKey.get(key);
  }

  forget(key: number) {
    this.#byKey.delete(key);
  }

  read(key: number, post: Post) {
    const facts = factsAbout(post);
    const bio = post.author?.bio;
    this.#byKey.set(key, {
      values: COLUMNS.map(({ of }) => of(facts, post) ?? NaN),
      text: this.terms.tokensOf(post.text),
      bio: bio ? this.terms.tokensOf(bio) : undefined,
    });
  }
}
