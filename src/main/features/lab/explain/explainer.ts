import type { Edits, Explanation } from '../../../../shared/lab.ts';
import type { Post } from '../../../../shared/post.ts';
import { mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import { readScores } from '../../../storage/score-store.ts';
import { factsAbout } from '../facts.ts';
import { explain } from './explain.ts';
import { edited, typicalValues } from './fields.ts';
import { meanWeighing } from './mean-weighing.ts';

const SAMPLE = 400;
/** A sample is drawn again once a match has grown or shrunk by this share. */
const DRIFT = 0.1;

interface Sample {
  matchSize: number;
  keys: number[];
  /** By the name of the field. */
  typical: Map<string, number>;
}

/** Explains posts against their match, with the active models on the best lane that can be had. */
export class Explainer {
  readonly #services: Services;
  readonly #samples = new Map<number, Sample>();

  constructor(services: Services) {
    this.#services = services;
  }

  async explain(matchId: number, post: Post, edits: Edits): Promise<Explanation> {
    const { db, engine, posts } = this.#services;
    const [{ keys, typical }, encoder] = await Promise.all([this.#sampleOf(matchId), engine.encoder()]);
    const subject = edited({ post, record: posts.recordOf(post) }, edits);
    const explanation = await explain(subject, typical, engine.scorer, encoder);
    // Read afresh, since the encoder keeps rescoring the sample.
    const scores = await mapPaced(keys, (key) => readScores(db, key) ?? []);
    return { ...explanation, matchMean: meanWeighing(scores.flat()) };
  }

  async #sampleOf(matchId: number): Promise<Sample> {
    const { matches, posts } = this.#services;
    const matchSize = matches.get(matchId).posts;
    const known = this.#samples.get(matchId);
    if (known && Math.abs(matchSize - known.matchSize) <= DRIFT * known.matchSize) return known;
    const keys = matches.sampleKeys(matchId, SAMPLE);
    const facts = await mapPaced(keys, (key) => {
      const post = posts.byKey(key)?.post;
      return post ? factsAbout(post, posts.recordOf(post)) : [];
    });
    const sample = { matchSize, keys, typical: typicalValues(facts.flat()) };
    this.#samples.set(matchId, sample);
    return sample;
  }
}
