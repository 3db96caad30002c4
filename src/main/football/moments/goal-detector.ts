import { MINUTE_MS } from '../../../shared/durations.ts';
import { otherSide, type Side } from '../../../shared/match.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Scoreline } from '../relevance/reading.ts';
import { Cheers, isCheer } from './cheers.ts';
import type { Remark, Sighting } from './crowd.ts';
import { NamePoll } from './name-poll.ts';
import { type Claim, claimOf, goalsBetween, goalsIn, isSameScore, type Score, ScoreClaims } from './score-claims.ts';
import { Pulse } from './sliding-windows.ts';
import { type SurgeModel, Surges } from './surges.ts';

interface Goal extends Sighting {
  before: Score;
  leaderBefore: Side | undefined;
  /** Absent while there are only cheers to go by. */
  after?: Score;
}

/** How long a crowd takes to catch up with a change of score. */
const CATCH_UP_MS = 2 * MINUTE_MS;
const CHEERING_MS = 3 * MINUTE_MS;
/** How long a thread talks of one goal. */
export const SURGE_MS = 4 * MINUTE_MS;
const REVIEW_MS = 5 * MINUTE_MS;
const STALE_MS = 15 * MINUTE_MS;
const WITNESSES = 5;

/** Follows the score that the crowd agrees on: each time it rises by one, there was a goal. */
export class GoalDetector {
  readonly goals: Goal[] = [];
  readonly #claims: ScoreClaims;
  readonly #denials = new Pulse();
  readonly #cheers: Cheers;
  readonly #surges: Surges;
  #score: Score = { high: 0, low: 0 };
  #previous: { score: Score; leader?: Side } = { score: this.#score };
  #changedMs = -Infinity;
  /** Who has repeated the score since the catch-up time ended. */
  readonly #witnesses = new Set<string>();
  /** When the score was last given with the teams' names, and how often each was given as leading. */
  #heardMs = -Infinity;
  #leads = { home: 0, away: 0 };

  constructor(posts: Pulse, model: SurgeModel) {
    this.#surges = new Surges(posts, model);
    this.#claims = new ScoreClaims(posts);
    this.#cheers = new Cheers(posts);
  }

  /** Returns the goal, if this remark is the one that makes it. `played` is in minutes, or NaN. */
  observe(remark: Remark, played: number): Sighting | undefined {
    const { reading, timeMs } = remark;
    const known = this.goals.length;
    const cheers = isCheer(reading);
    const claim = claimOf(remark, cheers);
    if (reading.cues & CUE.disallowed) this.#denials.add(timeMs);
    if (cheers) this.#cheers.add(remark);
    if (claim) this.#weighClaim(claim);
    else if (cheers) this.#weighCheers(timeMs);
    if (remark.isDedicated) this.#weighSurge(remark, played);

    const goal = this.goals.at(-1);
    // A thread names whoever is to blame as often as the scorer, so only its scores are polled.
    const isPraise = !remark.isDedicated && (cheers || reading.stretched);
    const isOfGoal = claim ? goal?.after && isSameScore(claim, goal.after) : isPraise;
    if (goal && isOfGoal && timeMs <= goal.detectedMs + CATCH_UP_MS) {
      goal.names.add(reading);
      if (claim && !goal.overturned) goal.side = this.#scorersOf(goal);
    }
    return this.goals[known];
  }

  /** The crowd says that a goal was ruled out. */
  overturn(timeMs: number): void {
    const goal = this.goals.at(-1);
    if (!goal || goal.overturned || timeMs > goal.atMs + REVIEW_MS) return;
    goal.overturned = true;
    this.#setScore(goal.before, timeMs, goal.leaderBefore);
  }

  /** Whether a score is the standing one. No answer where it may be the next or the last, or the score is stale. */
  fits({ goals }: Scoreline, timeMs: number): boolean | undefined {
    if (!(timeMs < this.#heardMs + STALE_MS)) return undefined;
    const apart = Math.abs(Math.max(...goals) - this.#score.high) + Math.abs(Math.min(...goals) - this.#score.low);
    return apart === 1 ? undefined : apart === 0;
  }

  get isLevel(): boolean {
    return this.#score.high === this.#score.low;
  }

  get #leader(): Side | undefined {
    const { home, away } = this.#leads;
    return home === away ? undefined : home > away ? 'home' : 'away';
  }

  #setScore({ high, low }: Score, timeMs: number, likelyLeader: Side | undefined): void {
    this.#score = { high, low };
    this.#changedMs = timeMs;
    this.#witnesses.clear();
    this.#leads = { home: 0, away: 0, ...(likelyLeader && high > low && { [likelyLeader]: 0.5 }) };
  }

  #confirm({ reading: { scoreline }, timeMs, voice }: Claim): void {
    if (timeMs > this.#changedMs + CATCH_UP_MS && this.#witnesses.size < WITNESSES) this.#witnesses.add(voice);
    if (!scoreline?.ordered) return;
    this.#heardMs = timeMs;
    const [home, away] = scoreline.goals;
    if (home !== away) this.#leads[home > away ? 'home' : 'away']++;
  }

  #scorersOf({ before, after, leaderBefore }: Goal): Side | undefined {
    if (!after || goalsIn(after) !== goalsIn(before) + 1) return undefined;
    if (after.high > before.high) return this.#leader;
    const conceded = leaderBefore ?? this.#leader;
    return conceded && otherSide(conceded);
  }

  #weighClaim(claim: Claim): void {
    this.#claims.add(claim);
    if (isSameScore(claim, this.#score)) return this.#confirm(claim);
    if (claim.weight < 0) return;
    const last = this.goals.at(-1);
    const sinceMs = claim.timeMs - this.#changedMs;
    const goals = goalsBetween(this.#score, claim);
    // Those who are behind the play still cheer a goal that was ruled out.
    const isOfOverturned = last?.overturned && last.after && isSameScore(claim, last.after) && sinceMs < REVIEW_MS;
    if (goals === 1 && !isOfOverturned) return this.#weighRise(claim);

    // Any change but one more goal needs most of the crowd to have moved to the new score.
    if (sinceMs < CATCH_UP_MS || !this.#claims.hasLeft(this.#score, claim)) return;
    if (isOfOverturned) {
      last.overturned = false;
      this.#setScore(claim, claim.timeMs, this.#leader);
    } else if (goals === undefined) this.#weighRetreat(claim);
    else if (claim.timeMs > this.#heardMs + CATCH_UP_MS) this.#weighRise(claim);
  }

  /** Takes back the last change of score. Once the crowd has borne it out it stays, as bots repeat old scores for hours. */
  #weighRetreat(claim: Claim): void {
    const { score, leader } = this.#previous;
    const goals = goalsBetween(score, claim);
    const isInDoubt = claim.timeMs < this.#changedMs + CATCH_UP_MS + REVIEW_MS || this.#witnesses.size < WITNESSES;
    if (goals === undefined || !isInDoubt) return;
    const last = this.goals.at(-1);
    if (last?.after && isSameScore(last.after, this.#score)) last.overturned = true;
    this.#setScore(score, claim.timeMs, leader);
    if (goals > 0) this.#weighRise(claim);
  }

  #weighRise(claim: Claim): void {
    const { timeMs } = claim;
    const [before, leaderBefore] = [this.#score, this.#leader];
    const isNext = goalsBetween(before, claim) === 1;
    const support = this.#claims.supportFor(claim, isNext ? 1 : 2);
    if (!support || this.#isDenied(support, timeMs)) return;
    this.#previous = { score: before, leader: leaderBefore };
    this.#setScore(claim, timeMs, leaderBefore);
    for (const each of support) this.#confirm(each);

    const last = this.goals.at(-1);
    const isCheered = support.some(({ reading }) => reading.cues & CUE.goal || reading.stretched);
    const isAwaited =
      last && !last.after && !last.overturned && (timeMs < last.detectedMs + CHEERING_MS || (isNext && !isCheered));
    // A score first heard at a whistle, or several goals ahead, is updated without making a moment.
    const isSummary = support.filter(({ reading }) => reading.cues & (CUE.halfTime | CUE.fullTime)).length > 1;
    if (!isAwaited && (isSummary || !isNext)) return;
    const goal = isAwaited ? last : this.#open(support, before, leaderBefore);
    goal.after = this.#score;
    goal.side = this.#scorersOf(goal);
  }

  #weighCheers(timeMs: number): void {
    if (timeMs < (this.goals.at(-1)?.detectedMs ?? -Infinity) + CHEERING_MS) return;
    const roar = this.#cheers.roarAt(timeMs, goalsIn(this.#score));
    if (roar && !this.#isDenied(roar, timeMs)) this.#open(roar, this.#score, this.#leader);
  }

  #weighSurge(remark: Remark, played: number): void {
    const { timeMs } = remark;
    this.#surges.add(remark);
    if (timeMs < (this.goals.at(-1)?.detectedMs ?? -Infinity) + SURGE_MS) return;
    const surge = this.#surges.goalAt(timeMs, played);
    if (surge && !this.#isDenied(surge, timeMs)) this.#open(surge, this.#score, this.#leader);
  }

  /** News of a goal can trail the news that it was ruled out. */
  #isDenied(support: Remark[], timeMs: number): boolean {
    return this.#denials.between(timeMs - MINUTE_MS, timeMs) >= support.length;
  }

  /** `remarks` made the goal, oldest first. The last is the one in hand. */
  #open(remarks: Remark[], before: Score, leaderBefore: Side | undefined): Goal {
    const detectedMs = Math.max(...remarks.map(({ timeMs }) => timeMs));
    const earliestMs = Math.max(detectedMs - MINUTE_MS, (this.goals.at(-1)?.atMs ?? -Infinity) + 1000);
    const atMs = Math.max(remarks[0]!.timeMs, earliestMs);
    const goal: Goal = {
      kind: 'goal',
      atMs,
      detectedMs: Math.max(atMs, detectedMs),
      names: new NamePoll(),
      before,
      leaderBefore,
    };
    for (const { reading, isDedicated } of remarks.slice(0, -1))
      if (!isDedicated || reading.scoreline) goal.names.add(reading);
    this.goals.push(goal);
    return goal;
  }
}
