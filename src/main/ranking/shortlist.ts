import type { OrderName } from '../../shared/contract/ranking.ts';
import type { Match, Moment, Relevance } from '../../shared/match.ts';
import type { Adjustment } from '../../shared/merit.ts';
import { type Post, UNDATED, authorKey, supersededIds, timeOf } from '../../shared/post.ts';
import { DEFAULT_THRESHOLDS, type Scores } from '../../shared/scores.ts';
import { filterPaced, mergePaced, sortPaced } from '../base/long-lists.ts';
import { mapPaced } from '../base/pacing.ts';
import { momentFitter } from '../football/moments/moment-fit.ts';
import { NearDuplicates } from '../stages/quality/near-duplicates/near-duplicates.ts';
import { isRepost } from '../stages/quality/quality.ts';
import { mapBatches } from './batches.ts';
import { ROUND, type Rescored, dueForEncoder } from './depth.ts';
import { causeHolds, relevanceHolds, ruleHolds, thresholdHolds } from './holds.ts';
import { type Candidate, byMerit, orderNamed } from './order.ts';
import { type ScoreOptions, startEmbedding } from './score-posts.ts';
import type { Scorer } from './scorer.ts';
import { type Selection, pickTop, similarTo } from './selection.ts';
import { presentOf } from './staleness.ts';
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

export interface Chosen extends JudgedPost {
  scores: Scores;
  similar: number;
  adjustments: Adjustment[];
}

export interface TopRequest {
  by: OrderName;
  limit: number;
  moment?: Moment;
  /** Given for a span. */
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

  static async of(posts: readonly Post[], scorer: Scorer, options: ScoreOptions & { match: Match }) {
    const superseded = new Set(supersededIds(posts));
    const current = posts.filter(({ id }) => !superseded.has(id));
    const { match, watched, moments } = await watchPosts(current, options.match);
    const groups = new NearDuplicates();
    const judged = await mapPaced(watched, ({ post, relevance }) => ({
      post,
      relevance,
      duplicateGroup: groups.add(post.text),
    }));
    return new Shortlist({ match, moments, posts: judged }, scorer, options);
  }

  private constructor(
    { match, moments, posts }: Pick<Shortlist, 'match' | 'moments' | 'posts'>,
    scorer: Scorer,
    options: ScoreOptions,
  ) {
    this.match = match;
    this.moments = moments;
    this.posts = posts;
    this.#scorer = scorer;
    this.#options = options;
  }

  /** The fast lane orders the posts, and the encoder rescores them in rounds from the top until the picks are final. */
  async top(request: TopRequest): Promise<Chosen[]> {
    const selection = this.#selection(request);
    const { order } = selection;
    const rescored: Rescored<Contender>[] = [];
    let ranked = await sortPaced(await this.#contenders(request), byMerit(order));
    // The encoder starts on the likely first round while the first picks are made.
    const head = ranked.slice(0, ROUND.least).map(({ post }) => post);
    void startEmbedding(head, this.#scorer, this.#options);
    for (;;) {
      const picks = await pickTop(ranked, selection);
      const encoder = await this.#options.encoder;
      const depth = request.exhaustive ? { ...selection, limit: Infinity } : selection;
      const due = encoder ? await dueForEncoder(ranked, picks, depth, rescored) : [];
      if (due.length === 0) {
        const similar = await similarTo(picks, ranked, selection);
        return picks.map(({ item, adjustments }, at) => ({
          ...item,
          adjustments,
          scores: this.#scoresOf(item),
          similar: similar[at]!.length,
        }));
      }
      const scores = await this.#scorer.scoreBest(
        due.map(({ post }) => post),
        encoder,
      );
      const full = due.map((fast, at): Contender => ({ ...fast, ...scores[at]!, scores: scores[at]! }));
      rescored.push(...due.map((fast, at) => [fast, full[at]!] as const));
      const done = new Set(due);
      const rest = await filterPaced(ranked, (contender) => !done.has(contender));
      ranked = await mergePaced(rest, full.toSorted(byMerit(order)), byMerit(order));
    }
  }

  #selection({ by, limit, moment, covers }: TopRequest): Selection<Contender> {
    const { thresholds = DEFAULT_THRESHOLDS } = this.#options;
    const mayPass = oncePerPost((post) => !ruleHolds(post) && this.#scorer.terms.check(post).tier <= thresholds.tier);
    const holdsOf = (scores: Scores) => causeHolds(scores) | thresholdHolds(scores, thresholds);
    const present = moment || covers ? undefined : presentOf(this.match, this.moments, Date.now());
    return {
      order: orderNamed(by, this.match, present),
      limit,
      textOf: ({ post }) => post.text,
      mayPass: ({ post }) => mayPass(post),
      passes: (contender) => mayPass(contender.post) && !holdsOf(this.#scoresOf(contender)),
    };
  }

  async #contenders({ covers, moment }: TopRequest): Promise<Contender[]> {
    const { models, recordOf } = this.#scorer;
    const fits = moment && momentFitter(this.match, moment, this.moments);
    const eligible = await filterPaced(
      this.posts,
      ({ post, relevance }) =>
        !relevanceHolds(relevance.score) &&
        !isRepost(post) &&
        covers?.(timeOf(post)) !== false &&
        fits?.(post) !== false,
    );
    return mapBatches(
      eligible.map(({ post }) => post),
      (batch, from) =>
        models.engagement
          .predict(batch.map((post) => ({ post, record: recordOf(post) })))
          .map(({ worth, engagement }, at): Contender => {
            const { post, relevance, duplicateGroup } = eligible[from + at]!;
            return {
              id: post.id,
              timeMs: timeOf(post) ?? UNDATED,
              author: authorKey(post),
              side: relevance.side,
              relevanceScore: relevance.score,
              duplicateGroup,
              lane: 'fast',
              worth,
              engagement,
              post,
              relevance,
            };
          }),
    );
  }

  #scoresOf(contender: Contender): Scores {
    return (contender.scores ??= this.#scorer.score(contender.post));
  }
}

function oncePerPost<Result>(work: (post: Post) => Result) {
  const results = new Map<Post, Result>();
  return (post: Post): Result => {
    if (!results.has(post)) results.set(post, work(post));
    return results.get(post)!;
  };
}
