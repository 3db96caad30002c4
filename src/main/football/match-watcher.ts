import { HOUR_MS } from '../../shared/durations.ts';
import { eventTimeMs, periodsOf } from '../../shared/match-clock.ts';
import { type Match, type Moment, type Relevance, Side } from '../../shared/match.ts';
import { authorKey, type Post, timeOf } from '../../shared/post.ts';
import { drawnPost } from '../base/text/drawn.ts';
import { hasPitch, isFlood } from '../stages/quality/flood.ts';
import { isPlainlyForeign } from '../stages/quality/language.ts';
import { isRepost } from '../stages/quality/quality.ts';
import { MomentDetector } from './moments/moment-detector.ts';
import type { SurgeModel } from './moments/surges.ts';
import { voiceOf, Wordings } from './moments/voices.ts';
import { leader, type Support, supportReader } from './relevance/allegiance.ts';
import { Echoes } from './relevance/echoes.ts';
import { CUE } from './relevance/lexicon.ts';
import { evidenceOf, LogOdds, type Setting } from './relevance/log-odds.ts';
import { matchVocabulary } from './relevance/match-vocabulary.ts';
import { Reading } from './relevance/reading.ts';
import { type LearntTerm, StreamMemory } from './relevance/stream-memory.ts';
import { isInternational, isWomensMatch } from './relevance/team-names.ts';
import type { Vocabulary } from './relevance/vocabulary.ts';
import { weighFootball } from './relevance/weigh-football.ts';
import { weighMatch } from './relevance/weigh-match.ts';
import { dot, type Features, shippedWeights } from './weights.ts';

/** Log-odds beyond which a post is plain enough to learn from. */
const SURE = { football: 0.45, match: 1.8 };

/** Training and evaluation put others in place of the shipped ones. */
export interface CrowdModels {
  relevance: Features;
  surge: SurgeModel;
}

const shippedSurge: SurgeModel = (features) => dot(shippedWeights('goals'), features);

/**
 * Follows one match through a stream of posts, each given once and in time order.
 * It sees no later post, so a live match and an imported one agree.
 */
export class MatchWatcher {
  readonly #match: Match;
  readonly #weights: Features;
  readonly #kickoffMs: number;
  readonly #vocabulary: Vocabulary;
  readonly #memory: StreamMemory;
  readonly #detector: MomentDetector;
  readonly #fedGoalsMs: number[];
  readonly #otherGame: number;
  readonly #supportIn: ReturnType<typeof supportReader>;
  readonly #echoes = new Echoes();
  readonly #wordings = new Wordings();

  constructor(
    match: Match,
    { relevance = shippedWeights('relevance'), surge = shippedSurge }: Partial<CrowdModels> = {},
  ) {
    this.#match = match;
    this.#weights = relevance;
    this.#kickoffMs = Date.parse(match.kickoff ?? '');
    this.#vocabulary = matchVocabulary(match);
    // Women's internationals often go by the countries' names alone.
    this.#otherGame = isWomensMatch(match) ? CUE.mens : isInternational(match) ? 0 : CUE.womens;
    this.#memory = new StreamMemory(this.#vocabulary);
    this.#supportIn = supportReader(match);
    this.#detector = new MomentDetector(match, surge);
    const { halves } = periodsOf(this.#kickoffMs, match.events, []);
    this.#fedGoalsMs = match.events.filter(({ kind }) => kind === 'goal').map((goal) => eventTimeMs(goal, halves));
  }

  observe(post: Post): Relevance {
    const { answers, side } = this.weigh(post);
    const odds = Math.min(...answers.map(({ total }) => total));
    return { score: 1 / (1 + Math.exp(-odds)), evidence: evidenceOf(...answers), ...(side && { side }) };
  }

  /** As `observe`, but gives the two answers that relevance is the lower of: is it football, and is it this match? */
  weigh(written: Post): { answers: [LogOdds, LogOdds]; side: Side | undefined } {
    const post = drawnPost(written);
    const timeMs = timeOf(post) ?? NaN;
    const author = authorKey(written);
    const memory = this.#memory;
    const reading = new Reading(
      this.#vocabulary.read(post.quoted?.text ? `${post.text}\n${post.quoted.text}` : post.text),
    );
    const isChorus = this.#wordings.repeats(reading.tokens, timeMs);
    const isCopy = this.#echoes.repeats(reading.tokens) || isChorus || isRepost(post);
    const isDedicated = post.dedicated === true;
    const hasLink = post.text.includes('http');
    memory.advance(timeMs);
    if (!isCopy) memory.count(reading);

    const bio = this.#readBio(post);
    const bioSide = reading.fixture || reading.tag ? undefined : bio && leader(bio.named);
    const setting: Setting = {
      timing: this.#timing(timeMs),
      hasLink,
      isDedicated,
      otherGame: reading.cues & this.#otherGame ? (this.#otherGame === CUE.mens ? "men's" : "women's") : undefined,
      author: memory.authorOf(author),
      bioTeam: bioSide && this.#match[bioSide].shortName,
      justAfter: this.#detector.justBefore(timeMs) ?? this.#fedGoalBefore(timeMs),
      scoreFits: reading.scoreline && this.#detector.fits(reading.scoreline, timeMs),
    };
    const [football, whose] = [new LogOdds(this.#weights), new LogOdds(this.#weights)];
    weighFootball(football, reading, setting, memory);
    const isFootball = football.total >= 0;
    const isTelling = football.total >= SURE.football || (isFootball && reading.ownNames > 0);
    memory.noteTopic(isFootball);
    if (!isFootball && !reading.place && memory.isAllFootball && isPlainlyForeign(post.text)) {
      football.add('foreignAmongFootball', 'In another language, among football talk');
    }
    weighMatch(whose, reading, setting, memory);
    const odds = Math.min(football.total, whose.total);

    // The stream's own leaning is left out, or the busiest match would learn every stray word as its own.
    const ownOdds = whose.total - whose.prior;
    if (isTelling && Math.abs(ownOdds) >= SURE.match && ownOdds * whose.total > 0) {
      // Promotions have a link or a pitch, and their words are not the match's.
      const learnsWords = !isCopy && !hasLink && !reading.elsewhere && !isFlood(post) && !hasPitch(post);
      memory.learn(reading, ownOdds > 0 ? 'ours' : 'others', author, learnsWords);
    }
    if (odds >= 0 && !isCopy) this.#detector.observe({ reading, timeMs, voice: voiceOf(post), hasLink, isDedicated });
    const side = odds >= 0 ? this.#sideOf(this.#supportIn(reading, hasLink), memory.authorOf(author), bio) : undefined;
    return { answers: [football, whose], side };
  }

  /** Those found from the posts alone, in time order. */
  get moments(): Moment[] {
    return this.#detector.moments;
  }

  /** The commonest first. */
  get learntTerms(): LearntTerm[] {
    return this.#memory.learntTerms;
  }

  /** With no time or no kick-off, a post is taken to be from the match. */
  #timing(timeMs: number): Setting['timing'] {
    const hours = (timeMs - this.#kickoffMs) / HOUR_MS;
    if (Math.abs(hours) > 48) return 'far';
    return hours < -1.25 || hours > 3 ? 'matchday' : 'live';
  }

  #fedGoalBefore(timeMs: number): string | undefined {
    return this.#fedGoalsMs.some((goalMs) => timeMs > goalMs - 60_000 && timeMs < goalMs + 180_000)
      ? 'a goal'
      : undefined;
  }

  #readBio({ author }: Post): Reading | undefined {
    return author?.bio ? new Reading(this.#vocabulary.read(author.bio)) : undefined;
  }

  /** Whom the author is with, from their bio or else from this post and their earlier ones. Mostly it does not show. */
  #sideOf(shown: Support, record: Support | undefined, bio: Reading | undefined): Side | undefined {
    if (record) for (const side of Side.options) record[side] += shown[side];
    if (bio?.ownNames) return leader(bio.named);
    return bio?.other ? undefined : leader(record ?? shown);
  }
}
