import { isDeepStrictEqual } from 'node:util';
import { HOUR_MS } from '../../../../shared/durations.ts';
import { inMatchOrder } from '../../../../shared/match-clock.ts';
import { type Match, type MatchEvent, matchTitle } from '../../../../shared/match.ts';
import { mapPaced } from '../../../base/pacing.ts';
import { swapSides } from '../../../football/matches/teams.ts';
import { ByMatch } from '../by-match.ts';
import { momentOfEvent } from '../event-moment.ts';
import { Fault, doublingBackOff } from '../fault.ts';
import { Health } from '../health.ts';
import { Jobs } from '../jobs.ts';
import type { Assignment, Following, Order, Source, SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import { MatchDataApi, type Report } from './api.ts';
import { type LedgerGoal, updateLedger } from './goal-ledger.ts';
import {
  cardsOf,
  fixtureOf,
  goalsOf,
  scoreOf,
  sidesInPlace,
  substitutionsOf,
  whistlesOf,
  withLineUps,
} from './read-report.ts';

/** Any other status, known or not, is polled. */
const CALLED_OFF = ['POSTPONED', 'CANCELLED', 'AWARDED'];

const NOTHING_YET = { fixtureId: 0, updatedMs: 0, goals: [] as LedgerGoal[] };

/** When a match is next to be polled, and what has kept it from being found, if anything has. */
interface Turn {
  dueMs: number;
  lack?: string;
}

/**
 * Line-ups, goals, cards and substitutions from football-data.org, which can only be polled. A round makes two calls
 * at most, however many matches there are, and so keeps inside the free plan's rate.
 */
export class MatchDataSource implements Source {
  readonly health: Health;
  readonly api: MatchDataApi;
  readonly #context: SourceContext;
  readonly #known: ByMatch<typeof NOTHING_YET>;
  #turns = new WeakMap<Assignment, Turn>();

  constructor(context: SourceContext) {
    this.#context = context;
    this.health = new Health(context.services.events);
    this.api = new MatchDataApi(context);
    this.#known = new ByMatch(context.services.db, 'match-data', NOTHING_YET);
  }

  plan({ fixtureId }: Order) {
    return { fixtureId };
  }

  run(following: Following, signal: AbortSignal) {
    this.#turns = new WeakMap();
    const dueMsOf = (assignment: Assignment) => this.#turns.get(assignment)?.dueMs ?? 0;
    const due = () => following().filter((assignment) => dueMsOf(assignment) <= Date.now());
    return new Jobs(this.health, doublingBackOff, signal).main(async (onLive) => {
      await this.#find(
        due().filter((assignment) => !this.#fixtureOf(assignment)),
        signal,
      );
      const asked = due().filter((assignment) => this.#fixtureOf(assignment));
      if (asked.length > 0) await this.#poll(asked, following, onLive, signal);
      const lacks = following().flatMap((assignment) => this.#turns.get(assignment)?.lack ?? []);
      const isBlocked = lacks.length === following().length;
      this.health.problem('fixtures', (!isBlocked && lacks.join(' ')) || undefined);
      if (isBlocked) throw new Fault('blocked', lacks.join(' '));
      return following().every((assignment) => dueMsOf(assignment) === Infinity) ? 'finished' : TIMING.pollMs;
    });
  }

  stateOf(assignment: Assignment) {
    const { dueMs, lack } = this.#turns.get(assignment) ?? {};
    return lack ? 'blocked' : dueMs === Infinity ? 'finished' : undefined;
  }

  leave(matchId: number) {
    this.#known.forget(matchId);
    this.health.problem(`events ${matchId}`);
  }

  #fixtureOf({ matchId, fixtureId }: Assignment) {
    return fixtureId ?? this.#known.get(matchId).fixtureId;
  }

  /** Looks up those of one day. Any others wait for the next round. */
  async #find(unknown: Assignment[], signal: AbortSignal) {
    const { matches } = this.#context.services;
    const dayOf = ({ matchId }: Assignment) =>
      (matches.get(matchId).match.kickoff ?? new Date().toISOString()).slice(0, 10);
    const [[date, assignments] = []] = Map.groupBy(unknown, dayOf);
    if (!date || !assignments) return;
    const fixtures = (await this.api.day(date, signal)).map(fixtureOf);
    signal.throwIfAborted();
    for (const assignment of assignments.filter(({ matchId }) => matches.has(matchId))) {
      const { match } = matches.get(assignment.matchId);
      const found = fixtures.find((fixture) =>
        [match, swapSides(match)].some((sides) => sidesInPlace(sides, fixture) === 2),
      );
      const missing = `football-data.org lists no ${matchTitle(match)} on ${date}.`;
      if (found) this.#known.update(assignment.matchId, { ...NOTHING_YET, fixtureId: found.fixtureId });
      else this.#lacks(assignment, `${missing} Check the teams and the date, or choose from its fixtures.`);
    }
  }

  async #poll(asked: Assignment[], following: Following, onLive: () => void, signal: AbortSignal) {
    const { db, matches } = this.#context.services;
    const reports = await this.api.matches([...new Set(asked.map((each) => this.#fixtureOf(each)))], signal);
    signal.throwIfAborted();
    onLive();
    await mapPaced(asked, (assignment) => {
      if (signal.aborted || !following().includes(assignment)) return;
      const { matchId } = assignment;
      const [fixtureId, title] = [this.#fixtureOf(assignment), matchTitle(matches.get(matchId).match)];
      const report = reports.find(({ id }) => id === fixtureId);
      if (!report)
        return this.#lacks(assignment, `football-data.org left out ${title}. Check that your plan covers it.`);
      if (fixtureId !== this.#known.get(matchId).fixtureId) this.#known.update(matchId, { ...NOTHING_YET, fixtureId });
      // A cache can answer with an older state, in which a goal would seem to be withdrawn.
      if (Date.parse(report.lastUpdated ?? '') < this.#known.get(matchId).updatedMs) return;
      const tell = (text: string) => this.health.notice(following().length > 1 ? `${title}: ${text}` : text);
      db.transaction(() => this.#apply(matchId, report, tell));
      if (CALLED_OFF.includes(report.status ?? '')) tell(`The match is ${report.status!.toLowerCase()}.`);
      this.#turns.set(assignment, { dueMs: Date.now() + restMs(report) });
    });
  }

  #lacks(assignment: Assignment, lack: string) {
    this.#turns.set(assignment, { dueMs: Date.now() + TIMING.blockedMs - TIMING.pollMs, lack });
  }

  #apply(matchId: number, report: Report, tell: (text: string) => void) {
    const { matches, moments, intake } = this.#context.services;
    // The editor may have the teams the other way round. The work is done the service's way, as the ledger is kept.
    const [stored, fixture] = [matches.get(matchId).match, fixtureOf(report)];
    const isReversed = sidesInPlace(swapSides(stored), fixture) > sidesInPlace(stored, fixture);
    const old = isReversed ? swapSides(stored) : stored;
    const { goals: before, updatedMs } = this.#known.get(matchId);
    const reported = goalsOf(report);
    const goals = reported ? updateLedger(before, reported, scoreOf(report)) : before;
    const match = { ...withLineUps(old, report), events: eventsOf(old, goals, report) };
    if (!isDeepStrictEqual(match, old)) matches.update(matchId, isReversed ? swapSides(match) : match);
    if (!isDeepStrictEqual({ ...match, events: [] }, { ...old, events: [] })) void intake.judgeOf(matchId).restart();

    // A withdrawn goal stays as an overturned moment, which sends its approved posts back to review.
    for (const [index, { event, withdrawn }] of goals.entries()) {
      if (withdrawn === (before[index]?.withdrawn ?? false)) continue;
      const moment = momentOfEvent(match, moments.list(matchId), event);
      if (moment) moments.correct(matchId, moment.id, { status: withdrawn ? 'overturned' : null });
      tell(`The goal in minute ${event.minute} ${withdrawn ? 'was withdrawn' : 'stands after all'}.`);
    }
    this.#known.update(matchId, { goals, updatedMs: Date.parse(report.lastUpdated ?? '') || updatedMs });

    const { home, away } = scoreOf(report);
    const lacksEvents = home + away > 0 && goals.length === 0;
    const lack =
      'football-data.org gives the score but no goals, as on its free plan. Goals are still found from the posts.';
    this.health.problem(`events ${matchId}`, lacksEvents ? lack : undefined);
  }
}

/** For how long a match is left out of the rounds. */
function restMs({ status = '', utcDate = '' }: Report) {
  const playedMs = Date.now() - Date.parse(utcDate);
  // Scorers are still corrected for a while after the whistle.
  if (CALLED_OFF.includes(status) || (status === 'FINISHED' && !(playedMs < 3 * HOUR_MS))) return Infinity;
  return playedMs < -1.5 * HOUR_MS ? 20 * TIMING.pollMs : 0;
}

/** The feed's events take the place of the match's own, but only in the groups that it has reported on. */
function eventsOf(match: Match, goals: LedgerGoal[], report: Report): MatchEvent[] {
  const scored = goals.flatMap(({ event, isPenalty }): MatchEvent[] =>
    isPenalty ? [{ ...event, kind: 'penalty' }, event] : [event],
  );
  const groups = [
    { kinds: ['goal', 'penalty'], events: scored },
    { kinds: ['yellow-card', 'red-card'], events: cardsOf(report) },
    { kinds: ['substitution'], events: substitutionsOf(report) },
    { kinds: ['extra-time', 'shoot-out'], events: whistlesOf(report, match.events) },
  ].filter(({ events }) => events.length > 0);
  const kept = match.events.filter(({ kind }) => !groups.some(({ kinds }) => kinds.includes(kind)));
  return inMatchOrder([...kept, ...groups.flatMap(({ events }) => events)]).slice(0, 500);
}
