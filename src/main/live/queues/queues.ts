import type { Card, ExportRequest, Queue, QueueRequest } from '../../../shared/contract/queues.ts';
import { moodOf, predictedLikes } from '../../../shared/scores.ts';
import { NotFoundError } from '../../base/errors.ts';
import { HOLD, reasonsOf } from '../../ranking/holds.ts';
import { pickTop } from '../../ranking/pick-top.ts';
import { readScores } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import type { FullLane } from '../scoring/full-lane.ts';
import type { Levels } from '../scoring/levels.ts';
import type { Entry } from './entries.ts';
import { filterPaced, inParts, sortPaced } from './long-lists.ts';
import type { MatchIndex } from './match-index.ts';
import { MomentFits } from './moment-fits.ts';
import type { OpenMatches } from './open-matches.ts';
import { type Rulings, type Standing, standingUnder } from './rulings.ts';

/** How far beyond the cards on screen the encoder looks, since a post there may belong among them. */
const HEAD_MARGIN = 300;
/** In the Reactions view, what a tenfold gain in predicted likes is worth against a reaction's strength. */
const ENGAGEMENT_WEIGHT = 0.15;

const reactionRank = ({ reaction, engagement }: Entry) => reaction + ENGAGEMENT_WEIGHT * engagement;
const byReaction = (a: Entry, b: Entry) => reactionRank(b) - reactionRank(a);

/** Reads queues from stored scores. Thresholds and decisions apply here, so no model runs. */
export class Queues {
  rulings: Rulings = { blockedAuthors: new Set(), decisionsIn: () => new Map() };
  /** The topic of each post of a match, by key. The audience feature supplies it. */
  topicOf: (matchId: number) => (key: number) => number | undefined = () => () => undefined;
  readonly #stores: Stores;
  readonly #open: OpenMatches;
  readonly #fullLane: FullLane;
  readonly #levels: Levels;
  readonly #fits: MomentFits;

  constructor(stores: Stores, open: OpenMatches, fullLane: FullLane, levels: Levels) {
    this.#levels = levels;
    this.#stores = stores;
    this.#open = open;
    this.#fullLane = fullLane;
    this.#fits = new MomentFits(stores);
  }

  standing(matchId: number): Standing {
    return standingUnder(this.#stores.settings.value.thresholds, this.rulings, matchId);
  }

  async read(request: QueueRequest): Promise<Queue> {
    const { matchId, limit, view } = request;
    const entries = await this.select(request);
    const head = entries.slice(0, limit + HEAD_MARGIN);
    this.#fullLane.want(head.filter(({ lane }) => lane === 'fast').map(({ key }) => key));
    const isFolded = (view === 'voices' || view === 'reactions') && !request.search?.trim() && !request.similarTo;
    const picks = isFolded ? await this.#fold(entries, limit + 1) : head.map((entry) => ({ entry, similar: 0 }));
    const standing = this.standing(matchId);
    const cards = picks
      .slice(0, limit)
      .flatMap(({ entry, similar }) => this.#card(matchId, entry, standing, similar) ?? []);
    return { cards, total: entries.length, hasMore: picks.length > limit };
  }

  /** Every post in a view, in its order, unfolded. */
  async select(request: Omit<ExportRequest, 'format'>): Promise<Entry[]> {
    const { matchId, momentId, view, reason, side, mood, media, search, fromMs = -Infinity, toMs = Infinity } = request;
    const index = await this.#open.get(matchId);
    const fitOf = momentId === undefined ? undefined : await this.#fits.of(index, momentId);
    const found = search?.trim() ? this.#stores.posts.search(search, index.keys) : undefined;
    const original = request.similarTo === undefined ? undefined : this.#entry(index, request.similarTo);
    const { placeOf, holdsOf } = this.standing(matchId);
    const topicOf = request.topic === undefined ? undefined : this.topicOf(matchId);
    const place = view === 'held' || view === 'rejected' ? view : 'queue';
    const passing = await index.select(
      (entry) =>
        (!fitOf || fitOf(entry)) &&
        entry.timeMs >= fromMs &&
        entry.timeMs <= toMs &&
        (!found || found.has(entry.key)) &&
        (!original || (entry.copyGroup === original.copyGroup && entry.key !== original.key)) &&
        (view !== 'reactions' || entry.reaction > 0) &&
        (side === undefined || entry.side === side) &&
        (mood === undefined || moodOf(entry.sentiment) === mood) &&
        (media === undefined || entry.hasMedia === media) &&
        (!topicOf || topicOf(entry.key) === request.topic) &&
        (view === 'all' || placeOf(entry) === place) &&
        (place !== 'held' || reason === undefined || holdsOf(entry) & HOLD[reason]),
    );
    const entries = view === 'reactions' ? await sortPaced(passing, byReaction) : passing;
    if (!fitOf) return entries;
    const reactions = await filterPaced(entries, (entry) => fitOf(entry) === 'reaction');
    return reactions.concat(await filterPaced(entries, (entry) => fitOf(entry) === 'restatement'));
  }

  /** The same as cards, each read only when it is reached. */
  async everyCard(request: Omit<ExportRequest, 'format'>): Promise<Iterable<Card>> {
    await (
      await this.#open.get(request.matchId)
    ).whole;
    const entries = await this.select(request);
    const standing = this.standing(request.matchId);
    const cards = entries.values().map((entry) => this.#card(request.matchId, entry, standing, 0));
    return cards.filter((card) => card !== undefined);
  }

  /** One post of a match, whether or not it is held. */
  async card(matchId: number, postId: string): Promise<Card> {
    const entry = this.#entry(await this.#open.get(matchId), postId);
    return this.#card(matchId, entry, this.standing(matchId), 0)!;
  }

  #entry(index: MatchIndex, postId: string): Entry {
    const stored = this.#stores.posts.byId(postId);
    const entry = stored && !this.#stores.posts.unsavedDeletes.has(postId) && index.get(stored.key);
    if (!entry) throw new NotFoundError(`postId: match ${index.matchId} has no scored post "${postId}".`);
    return entry;
  }

  /** Stored groups do most of the folding. Two groups can still hold near-copies, so the picks are checked by text. */
  async #fold(entries: Entry[], limit: number) {
    const textOf = ({ key }: Entry) => this.#stores.posts.byKey(key)?.post.text ?? '';
    const picks = pickTop(entries, limit, textOf, ({ copyGroup }) => copyGroup);
    const sizes = new Map(picks.flatMap(({ groups }) => groups.map((group) => [group, 0])));
    await inParts(entries.length, (from, to) => {
      for (const { copyGroup } of entries.slice(from, to)) {
        const size = sizes.get(copyGroup);
        if (size !== undefined) sizes.set(copyGroup, size + 1);
      }
    });
    return picks.map(({ item, groups }) => ({
      entry: item,
      similar: groups.reduce((sum, group) => sum + sizes.get(group)!, -1),
    }));
  }

  #card(matchId: number, entry: Entry, { holdsOf, decisionOf }: Standing, similar: number): Card | undefined {
    const { db, posts } = this.#stores;
    const [stored, scores] = [posts.byKey(entry.key), readScores(db, entry.key)];
    const judged = db.get<{ relevance: number; evidence: string }>(
      'SELECT relevance, evidence FROM match_posts WHERE match = ? AND time_ms = ? AND key = ?',
      [matchId, entry.timeMs, entry.key],
    );
    if (!stored || !scores || !judged || posts.unsavedDeletes.has(entry.id)) return undefined;
    const offset = this.#levels.offsetFor(stored.post);
    return {
      post: stored.post,
      version: stored.version,
      scores,
      predictedLikes: predictedLikes(scores.engagement + (offset ?? 0)),
      refitted: offset !== undefined,
      held: reasonsOf(holdsOf(entry)),
      relevance: { score: judged.relevance, evidence: JSON.parse(judged.evidence), side: entry.side },
      similar,
      decision: decisionOf(entry),
    };
  }
}
