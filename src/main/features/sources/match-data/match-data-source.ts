import { isDeepStrictEqual } from 'node:util';
import { HOUR_MS } from '../../../../shared/durations.ts';
import { inMatchOrder } from '../../../../shared/match-clock.ts';
import type { Match, MatchEvent } from '../../../../shared/match.ts';
import { swapSides } from '../../../football/matches/teams.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import { momentOfEvent } from '../event-moment.ts';
import { Fault, doublingBackOff } from '../fault.ts';
import { Health } from '../health.ts';
import { Jobs } from '../jobs.ts';
import type { Assignment, Order, Source, SourceContext } from '../source.ts';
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

/** Line-ups, goals, cards and substitutions from football-data.org, which can only be polled. */
export class MatchDataSource implements Source {
  readonly health: Health;
  readonly api: MatchDataApi;
  readonly #context: SourceContext;
  readonly #known: StoredValue<typeof NOTHING_YET>;

  constructor(context: SourceContext) {
    this.#context = context;
    this.health = new Health(context.services.events);
    this.api = new MatchDataApi(context);
    this.#known = new StoredValue(context.services.db, 'match-data', NOTHING_YET);
  }

  plan({ fixtureId }: Order) {
    return { fixtureId };
  }

  run({ matchId, fixtureId }: Assignment, signal: AbortSignal) {
    return new Jobs(this.health, doublingBackOff, signal).main(async (onLive) => {
      const wanted = fixtureId ?? (this.#known.value.fixtureId || (await this.#find(matchId, signal)));
      if (wanted !== this.#known.value.fixtureId) this.#known.update({ ...NOTHING_YET, fixtureId: wanted });
      const report = await this.api.match(wanted, signal);
      signal.throwIfAborted();
      onLive();
      // A cache can answer with an older state, in which a goal would seem to be withdrawn.
      if (Date.parse(report.lastUpdated ?? '') < this.#known.value.updatedMs) return TIMING.pollMs;
      this.#context.services.db.transaction(() => this.#apply(matchId, report));
      return this.#nextPoll(report);
    });
  }

  forget() {
    this.#known.update(NOTHING_YET);
  }

  async #find(matchId: number, signal: AbortSignal): Promise<number> {
    const { match } = this.#context.services.matches.get(matchId);
    const { home, away, kickoff = new Date().toISOString() } = match;
    const date = kickoff.slice(0, 10);
    const fixtures = (await this.api.day(date, signal)).map(fixtureOf);
    const found = fixtures.find((fixture) =>
      [match, swapSides(match)].some((sides) => sidesInPlace(sides, fixture) === 2),
    );
    if (found) return found.fixtureId;
    const missing = `football-data.org lists no ${home.name} v ${away.name} on ${date}.`;
    throw new Fault('blocked', `${missing} Check the teams and the date, or choose from its fixtures.`);
  }

  #apply(matchId: number, report: Report) {
    const { matches, moments, intake } = this.#context.services;
    // The editor may have the teams the other way round. The work is done the service's way, as the ledger is kept.
    const [stored, fixture] = [matches.get(matchId).match, fixtureOf(report)];
    const isReversed = sidesInPlace(swapSides(stored), fixture) > sidesInPlace(stored, fixture);
    const old = isReversed ? swapSides(stored) : stored;
    const before = this.#known.value.goals;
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
      this.health.notice(`The goal in minute ${event.minute} ${withdrawn ? 'was withdrawn' : 'stands after all'}.`);
    }
    this.#known.update({ goals, updatedMs: Date.parse(report.lastUpdated ?? '') || undefined });

    const { home, away } = scoreOf(report);
    const lacksEvents = home + away > 0 && goals.length === 0;
    const lack =
      'football-data.org gives the score but no goals, as on its free plan. Goals are still found from the posts.';
    this.health.problem('events', lacksEvents ? lack : undefined);
  }

  #nextPoll({ status = '', utcDate = '' }: Report) {
    const playedMs = Date.now() - Date.parse(utcDate);
    if (CALLED_OFF.includes(status)) {
      this.health.notice(`The match is ${status.toLowerCase()}.`);
      return 'finished';
    }
    // Scorers are still corrected for a while after the whistle.
    if (status === 'FINISHED' && !(playedMs < 3 * HOUR_MS)) return 'finished';
    return TIMING.pollMs * (playedMs < -1.5 * HOUR_MS ? 20 : 1);
  }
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
