import type { Edits, Explanation } from '../../../../shared/lab.ts';
import type { Post } from '../../../../shared/post.ts';
import { mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import { explain } from './explain.ts';
import { edited, typicalValues } from './fields.ts';

const SAMPLE = 400;
/** Typical values are found again once a match has grown or shrunk by this share. */
const DRIFT = 0.1;

/** Explains posts against their match, with the active models on the best lane that can be had. */
export class Explainer {
  readonly #services: Services;
  readonly #typical = new Map<number, { posts: number; values: Map<string, number> }>();

  constructor(services: Services) {
    this.#services = services;
  }

  async explain(matchId: number, post: Post, edits: Edits): Promise<Explanation> {
    const { engine, posts } = this.#services;
    const [typical, encoder] = await Promise.all([this.#typicalOf(matchId), engine.encoder()]);
    return explain(edited({ post, record: posts.recordOf(post) }, edits), typical, engine.scorer, encoder);
  }

  async #typicalOf(matchId: number) {
    const { matches, posts } = this.#services;
    const size = matches.get(matchId).posts;
    const known = this.#typical.get(matchId);
    if (known && Math.abs(size - known.posts) <= DRIFT * known.posts) return known.values;
    const keys = matches.sampleKeys(matchId, SAMPLE);
    const subjects = await mapPaced(keys, (key) => {
      const post = posts.byKey(key)?.post;
      return post ? { post, record: posts.recordOf(post) } : [];
    });
    const values = typicalValues(subjects.flat());
    this.#typical.set(matchId, { posts: size, values });
    return values;
  }
}
