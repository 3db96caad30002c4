import { type Card, MOST_CARDS, type Queue, type QueueRequest } from '../../../shared/contract/queues.ts';
import type { Adjustment } from '../../../shared/merit.ts';
import { riskFlags } from '../../../shared/risks.ts';
import { predictedLikes } from '../../../shared/scores.ts';
import { NotFoundError } from '../../base/errors.ts';
import { walkPaced } from '../../base/long-lists.ts';
import { giveWay, mapPaced } from '../../base/pacing.ts';
import { dueForEncoder } from '../../ranking/depth.ts';
import { reasonsOf } from '../../ranking/holds.ts';
import { type Order, orderNamed } from '../../ranking/order.ts';
import { type Selection, type TopPick, pickTop, similarTo } from '../../ranking/selection.ts';
import { ageing, isOutOfDate, presentOf } from '../../ranking/staleness.ts';
import { NearDuplicates } from '../../stages/quality/near-duplicates/near-duplicates.ts';
import { type Entry, readEntries } from '../../storage/entries.ts';
import { readRelevance } from '../../storage/judgements.ts';
import { readScores } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import type { FullLane } from '../scoring/full-lane.ts';
import type { Levels } from '../scoring/levels.ts';
import type { MatchIndex } from './match-index.ts';
import { MomentFits } from './moment-fits.ts';
import type { OpenMatches } from './open-matches.ts';
import { Ranking } from './ranking.ts';
import { type Rulings, type Standing, standingUnder } from './rulings.ts';
import { type Scope, isFolded, isQueue, scopeTest, viewTest } from './scope.ts';

/** What the queues must know from the features that are built on them. */
export interface QueueInputs {
  rulingsIn(matchId: number): Rulings & { isReferred(postId: string): boolean };
  /** The topic of each post of a match, by key. */
  topicOf(matchId: number): (key: number) => number | undefined;
}

interface QueueParts extends QueueInputs {
  stores: Stores;
  open: OpenMatches;
  fullLane: FullLane;
  levels: Levels;
}

type Only = (entry: Entry) => boolean;

const unfolded = (ranked: Ranking, { order, limit }: Selection<Entry>): TopPick<Entry>[] =>
  ranked.first(limit).map((item) => ({
    item,
    merit: order.meritOf(item),
    adjustments: order.present ? ageing(item.timeMs, order.present) : [],
    groups: [],
  }));

/** Reads queues from stored scores. Thresholds and decisions apply here, so no model runs. */
export class Queues {
  readonly rulingsIn: QueueInputs['rulingsIn'];
  readonly #topicOf: QueueInputs['topicOf'];
  readonly #stores: Stores;
  readonly #open: OpenMatches;
  readonly #fullLane: FullLane;
  readonly #levels: Levels;
  readonly #fits: MomentFits;

  constructor({ stores, open, fullLane, levels, rulingsIn, topicOf }: QueueParts) {
    this.rulingsIn = rulingsIn;
    this.#topicOf = topicOf;
    this.#levels = levels;
    this.#stores = stores;
    this.#open = open;
    this.#fullLane = fullLane;
    this.#fits = new MomentFits(stores);
  }

  standing(matchId: number): Standing {
    const rejectedGroups = new Set(this.#rejected(matchId).map(({ entry }) => entry.duplicateGroup));
    return standingUnder(this.#stores.settings.value.thresholds, { ...this.rulingsIn(matchId), rejectedGroups });
  }

  /** The queue as it stands. The encoder starts on the posts that could still change it. */
  async read(request: QueueRequest): Promise<Queue> {
    const { queue, due } = await this.#top(request);
    this.#fullLane.want(due);
    return queue;
  }

  /** The queue once the encoder has seen every post that could change it. */
  async readFinal(request: QueueRequest): Promise<Queue> {
    for (const checked = new Set<number>(); ; await giveWay()) {
      const { queue, shown, due } = await this.#top(request);
      // A card on the full lane may have been scored by an earlier model.
      const keys = [...shown, ...due].filter((key) => !checked.has(key));
      if (keys.length === 0) return queue;
      await this.#fullLane.ensure(keys);
      for (const key of keys) checked.add(key);
    }
  }

  /** Every post in a view, in its order, unfolded. `only` narrows it before anything is sorted, and must not keep its entry. */
  async select(scope: Scope, only?: Only): Promise<Entry[]> {
    return (await this.#whole(scope, only)).entries;
  }

  /** Tells which posts of a view the match has moved on from. */
  async outOfDateIn(scope: Scope): Promise<(entry: Entry, text: string) => boolean> {
    const { present, gistOf } = this.#orderOf(scope, await this.#open.get(scope.matchId));
    return ({ timeMs }, text) => Boolean(present && gistOf && isOutOfDate(timeMs, gistOf(text), present));
  }

  /** A view's posts as cards, each read only when it is reached. */
  async everyCard(request: Scope): Promise<Iterable<Card>> {
    const { matchId } = request;
    await (
      await this.#open.get(matchId)
    ).whole;
    const { entries, adjusted } = await this.#whole(request);
    const standing = this.standing(matchId);
    return entries
      .values()
      .map((entry) => this.#card(matchId, entry, standing, 0, adjusted.get(entry.key)))
      .filter((card) => card !== undefined);
  }

  /** The order Best starts with the desk's picks, since only the selection applies all its adjustments. */
  async #whole(scope: Scope, only?: Only) {
    const { ranked, selection } = await this.#rank(scope, MOST_CARDS, only);
    const isBest = scope.view === 'reactions' && isFolded(scope) && scope.similarTo === undefined;
    const picks = isBest ? await pickTop(ranked, selection) : [];
    const adjusted = new Map(picks.map(({ item, adjustments }) => [item.key, adjustments]));
    const entries = picks.map(({ item }) => item);
    await mapPaced(ranked, (entry) => adjusted.has(entry.key) || entries.push(entry));
    return { entries, adjusted };
  }

  /** One post of a match, whether or not it is held. */
  async card(matchId: number, postId: string): Promise<Card> {
    const entry = this.#entry(await this.#open.get(matchId), postId);
    return this.#card(matchId, entry, this.standing(matchId))!;
  }

  #entry(index: MatchIndex, postId: string): Entry {
    const stored = this.#stores.posts.byId(postId);
    const entry = stored && !this.#stores.posts.unsavedDeletes.has(postId) && index.get(stored.key);
    if (!entry) throw new NotFoundError(`postId: match ${index.matchId} has no scored post "${postId}".`);
    return entry;
  }

  async #top(request: QueueRequest) {
    const { matchId, limit } = request;
    // One more than is shown tells whether there are more.
    const { ranked, contenders, rescored, selection } = await this.#rank(request, limit + 1);
    const folds = isFolded(request) && request.similarTo === undefined;
    const picks = folds ? await pickTop(ranked, selection) : unfolded(ranked, selection);
    const shown = picks.slice(0, limit);
    const groups = new Set(shown.flatMap((pick) => pick.groups));
    const similar = folds ? await similarTo(shown, await ranked.inGroups(groups), selection) : [];
    const due = await dueForEncoder(contenders, shown, { ...selection, limit }, rescored);
    const standing = this.standing(matchId);
    const cards = shown.flatMap(
      ({ item, adjustments }, at) => this.#card(matchId, item, standing, similar[at]?.length, adjustments) ?? [],
    );
    return {
      queue: { cards, total: ranked.size, hasMore: picks.length > limit },
      shown: shown.map(({ item }) => item.key),
      due: due.map(({ key }) => key),
    };
  }

  /** The posts of a view, the same with those that the encoder could yet let in, and the rules that select its top. */
  async #rank(scope: Scope, limit: number, only?: Only) {
    const { matchId, momentId } = scope;
    const index = await this.#open.get(matchId);
    const original = scope.similarTo === undefined ? undefined : this.#entry(index, scope.similarTo);
    const fits = momentId === undefined ? undefined : await this.#fits.of(index, momentId);
    const found = scope.search?.trim() ? await this.#search(scope.search, index) : undefined;
    const standing = this.standing(matchId);
    const isInView = viewTest(scope, standing);
    const isInScope = scopeTest(scope, {
      found,
      topicOf: scope.topic === undefined ? undefined : this.#topicOf(matchId),
    });
    const resemblesRejected = this.#resemblesRejected(matchId);
    const order = this.#orderOf(scope, index);
    const selection: Selection<Entry> = {
      order,
      limit,
      textOf: ({ key }) => this.#stores.posts.byKey(key)?.post.text ?? '',
      passes: isInView,
      mayPass: isQueue(scope) ? standing.mayQueue : isInView,
      isRuledOut: (entry, text) => !standing.decisionOf(entry) && resemblesRejected(text),
    };
    const snapshot = index.snapshot();
    const [ranked, contenders] = [new Ranking(snapshot), new Ranking(snapshot)];
    const counts = (entry: Entry) => isInScope(entry) && fits?.(entry) !== false && only?.(entry) !== false;
    await snapshot.scan((entry, row) => {
      if (!counts(entry)) return;
      const isIn = isInView(entry);
      if (!isIn && !(entry.lane === 'fast' && selection.mayPass(entry))) return;
      const merit = order.meritOf(entry);
      if (isIn) ranked.add(row, merit);
      contenders.add(row, merit);
    });
    if (!original) {
      const rescored = index.rescored.filter(([fast]) => counts(fast) && selection.mayPass(fast));
      return { selection, ranked, contenders, rescored };
    }

    // Uses the same selection as the card, so that the list has as many posts as the card's count.
    const picks = isFolded(scope) ? await pickTop(ranked, { ...selection, limit: MOST_CARDS }) : [];
    const groups = new Set(picks.find(({ item }) => item.key === original.key)?.groups ?? [original.duplicateGroup]);
    return {
      selection,
      ranked: await ranked.inGroups(groups, original.id),
      contenders: await contenders.inGroups(groups, original.id),
      rescored: [],
    };
  }

  async #search(text: string, { keys: { least, most } }: MatchIndex) {
    const found = new Uint8Array(Math.max(0, most - least + 1));
    await walkPaced(this.#stores.posts.words.find(text, { least, most }), (key) => Boolean((found[key - least] = 1)));
    return (key: number) => found[key - least] === 1;
  }

  /** Posts go stale only in the whole match's queue, never in that of a moment or a span. */
  #orderOf({ matchId, view, momentId, fromMs, toMs }: Scope, { newestMs }: MatchIndex): Order {
    const { match, kind } = this.#stores.matches.get(matchId);
    const clockMs = kind === 'replay' ? newestMs : Date.now();
    const isWhole = (momentId ?? fromMs ?? toMs) === undefined;
    const present = isWhole ? presentOf(match, this.#stores.moments.list(matchId), clockMs) : undefined;
    return orderNamed(view === 'reactions' ? 'best' : 'likes', match, present);
  }

  #rejected(matchId: number) {
    const { db, posts } = this.#stores;
    const stored = [...this.rulingsIn(matchId).decisions].flatMap(
      ([postId, decision]) => (decision === 'rejected' && posts.byId(postId)) || [],
    );
    const texts = new Map(stored.map(({ key, post }) => [key, post.text]));
    return readEntries(db, matchId, [...texts.keys()]).map((entry) => ({ entry, text: texts.get(entry.key)! }));
  }

  /** A near-duplicate of a rejected post may be in another group. */
  #resemblesRejected(matchId: number) {
    const rejected = this.#rejected(matchId);
    if (rejected.length === 0) return () => false;
    const texts = new NearDuplicates();
    const last = rejected.reduce((most, { text }) => Math.max(most, texts.add(text)), -1);
    return (text: string) => texts.add(text) <= last;
  }

  #card(
    matchId: number,
    entry: Entry,
    { holdsOf, decisionOf, thresholds }: Standing,
    similar = 0,
    adjustments: Adjustment[] = [],
  ): Card | undefined {
    const { db, posts } = this.#stores;
    const [stored, scores] = [posts.byKey(entry.key), readScores(db, entry.key)];
    const relevance = readRelevance(db, matchId, entry);
    if (!stored || !scores || !relevance || posts.unsavedDeletes.has(entry.id)) return undefined;
    const offset = this.#levels.offsetFor(stored.post);
    return {
      post: stored.post,
      version: stored.version,
      scores,
      predictedLikes: predictedLikes(scores.engagement + (offset ?? 0)),
      refitted: offset !== undefined,
      held: reasonsOf(holdsOf(entry)),
      flags: riskFlags(entry, thresholds.risks),
      relevance,
      similar,
      adjustments,
      decision: decisionOf(entry),
    };
  }
}
