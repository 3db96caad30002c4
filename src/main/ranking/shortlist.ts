import type { Match, Moment, Relevance } from '../../shared/match.ts';
import { type Post, authorKey, supersededIds, timeOf } from '../../shared/post.ts';
import { DEFAULT_THRESHOLDS, type Scores } from '../../shared/scores.ts';
import { filterPaced, mergePaced, sortPaced } from '../base/long-lists.ts';
import { mapPaced } from '../base/pacing.ts';
import { momentFitter } from '../football/moments/moment-fit.ts';
import { NearDuplicates } from '../stages/quality/near-duplicates/near-duplicates.ts';
import { isRepost } from '../stages/quality/quality.ts';
import { type Rescored, dueForEncoder } from './depth.ts';
import { qualityHolds, relevanceHolds, thresholdHolds } from './holds.ts';
import { type Candidate, type Order, arrange, byMerit } from './order.ts';
import type { ScoreOptions } from './score-posts.ts';
import type { Scorer } from './scorer.ts';
import { type Selection, pickTop, similarTo } from './selection.ts';
import { watchPosts } from './watch-posts.ts';

/** A post with what its match has made of it. */
export interface JudgedPost {
  post: Post;
  relevance: Relevance;
  duplicateGroup: number;
}

interface Contender extends Candidate, JudgedPost {
  /** Absent until they are needed: most posts are only ever ordered. */
  scores?: Scores;
}

export interface TopRequest {
  order: Order;
  limit: number;
  moment?: Moment;
  covers?: (timeMs: number | undefined) => boolean;
  /** The encoder sees every post, however unlikely. */
  exhaustive?: boolean;
}

/** The posts of some files or of one request, judged as a stored match's are, from which to select the top. */
export class Shortlist {
  readonly match: Match;
  readonly moments: Moment[];
  /** In time order, without the versions that an edit has superseded. */
  readonly posts: JudgedPost[];
  readonly #scorer: Scorer;
  readonly #options: ScoreOptions;
  readonly #estimate: (post: Post) => number;

  /** `estimate` is the fast lane's engagement, for a caller that has some already. */
  static async of(
    posts: readonly Post[],
    scorer: Scorer,
    options: ScoreOptions & { match: Match },
    estimate = (post: Post) => fastEngagement(scorer, post),
  ) {
    const superseded = new Set(supersededIds(posts));
    const current = posts.filter(({ id }) => !superseded.has(id));
    const { match, watched, moments } = await watchPosts(current, options.match);
    const groups = new NearDuplicates();
    const judged = await mapPaced(watched, (seen) => ({ ...seen, duplicateGroup: groups.add(seen.post.text) }));
    return new Shortlist({ match, moments, posts: judged }, scorer, options, estimate);
  }

  private constructor(
    { match, moments, posts }: Pick<Shortlist, 'match' | 'moments' | 'posts'>,
    scorer: Scorer,
    options: ScoreOptions,
    estimate: (post: Post) => number,
  ) {
    this.match = match;
    this.moments = moments;
    this.posts = posts;
    this.#scorer = scorer;
    this.#options = options;
    this.#estimate = estimate;
  }

  /** The fast lane orders the posts, and the encoder rescores them in rounds from the top until the picks are final. */
  async top(request: TopRequest): Promise<(JudgedPost & { scores: Scores; similar: number })[]> {
    const { order, exhaustive } = request;
    const selection = this.#selection(request);
    const encoder = await this.#options.encoder;
    const rescored: Rescored<Contender>[] = [];
    let sorted = await sortPaced(await this.#contenders(request, selection), byMerit(order));
    for (;;) {
      const ranked = await arrange(sorted, selection, order);
      const picks = await pickTop(ranked, selection);
      const depth = exhaustive ? { ...selection, limit: Infinity } : selection;
      const due = encoder ? await dueForEncoder(ranked, picks, depth, rescored) : [];
      if (due.length === 0) {
        const similar = await similarTo(picks, ranked, selection);
        return picks.map(({ item }, at) => ({ ...item, scores: this.#scoresOf(item), similar: similar[at]!.length }));
      }
      const scores = await this.#scorer.scoreBest(
        due.map(({ post }) => post),
        encoder,
      );
      const full = due.map((fast, at): Contender => ({ ...fast, ...scores[at]!, scores: scores[at]! }));
      rescored.push(...due.map((fast, at) => [fast, full[at]!] as const));
      const done = new Set(due);
      const rest = await filterPaced(sorted, (contender) => !done.has(contender));
      sorted = await mergePaced(rest, full.toSorted(byMerit(order)), byMerit(order));
    }
  }

  #selection({ order, limit, moment }: TopRequest): Selection<Contender> {
    const { thresholds = DEFAULT_THRESHOLDS } = this.#options;
    const fitter = moment && oncePerPost(momentFitter(this.match, moment, this.moments));
    const mayPass = oncePerPost(
      (post) => !qualityHolds(post) && this.#scorer.terms.check(post).tier <= thresholds.tier,
    );
    return {
      order,
      limit,
      fitOf: fitter && (({ post }) => fitter(post)),
      textOf: ({ post }) => post.text,
      mayPass: ({ post }) => mayPass(post),
      passes: (contender) => mayPass(contender.post) && !thresholdHolds(this.#scoresOf(contender), thresholds),
    };
  }

  async #contenders({ covers }: TopRequest, { fitOf }: Selection<Contender>): Promise<Contender[]> {
    const contenders = await mapPaced(this.posts, ({ post, relevance, duplicateGroup }) => {
      if (relevanceHolds(relevance.score) || isRepost(post) || covers?.(timeOf(post)) === false) return undefined;
      const author = authorKey(post);
      const contender: Contender = {
        id: post.id,
        author,
        duplicateGroup,
        lane: 'fast',
        engagement: 0,
        post,
        relevance,
      };
      if (fitOf && !fitOf(contender)) return undefined;
      contender.engagement = this.#estimate(post);
      return contender;
    });
    return contenders.filter((contender) => contender !== undefined);
  }

  #scoresOf(contender: Contender): Scores {
    return (contender.scores ??= this.#scorer.score(contender.post));
  }
}

export const fastEngagement = ({ models, recordOf }: Scorer, post: Post) =>
  models.engagement.predict(post, recordOf(post)).engagement;

function oncePerPost<Result>(work: (post: Post) => Result) {
  const results = new Map<Post, Result>();
  return (post: Post): Result => {
    if (!results.has(post)) results.set(post, work(post));
    return results.get(post)!;
  };
}
