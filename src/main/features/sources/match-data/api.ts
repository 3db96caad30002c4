import { z } from 'zod';
import { Fault } from '../fault.ts';
import { quote, request } from '../request.ts';
import type { SourceContext } from '../source.ts';

const SERVICE = 'football-data.org';

/** Nulls are normal here, and a field of the wrong kind is taken as one. */
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const whole = maybe(z.number().int().nonnegative());
const name = maybe(z.string().trim().min(1).max(100));
const Named = maybe(z.object({ id: whole, name }));
const Score = maybe(z.object({ home: whole, away: whole }));
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  maybe(z.array(z.object({ minute: whole, injuryTime: whole, team: Named, ...shape })));
const Team = z.object({
  id: whole,
  name,
  shortName: name,
  tla: maybe(z.string().trim().min(2).max(5)),
  coach: Named,
  lineup: maybe(z.array(Named)),
  bench: maybe(z.array(Named)),
});

export const Report = z.object({
  id: z.number().int(),
  utcDate: maybe(z.iso.datetime()),
  status: name,
  lastUpdated: maybe(z.iso.datetime()),
  competition: Named,
  homeTeam: Team,
  awayTeam: Team,
  score: maybe(z.object({ duration: name, fullTime: Score, penalties: Score })),
  goals: listOf({ type: name, scorer: Named, score: Score }),
  bookings: listOf({ card: name, player: Named }),
  substitutions: listOf({ playerIn: Named }),
});
export type Report = z.infer<typeof Report>;

const Day = z.object({ matches: z.array(maybe(Report)) });

/** A list leaves these out unless it is asked for them. */
const UNFOLDED = Object.fromEntries(
  ['Lineups', 'Goals', 'Bookings', 'Subs'].map((part) => [`X-Unfold-${part}`, 'true']),
);

/** football-data.org's API v4, with its errors in the editor's words. */
export class MatchDataApi {
  readonly #context: SourceContext;

  constructor(context: SourceContext) {
    this.#context = context;
  }

  /** Fetches any number of fixtures in one call. A fixture that the plan does not cover may be left out. */
  async matches(fixtureIds: readonly number[], signal: AbortSignal): Promise<Report[]> {
    if (fixtureIds.length === 1) return [await this.#get(`/matches/${fixtureIds[0]}`, Report, signal)];
    const { matches } = await this.#get(`/matches?ids=${fixtureIds.join()}`, Day, signal, UNFOLDED);
    return matches.filter((report) => report !== undefined);
  }

  async day(date: string, signal: AbortSignal): Promise<Report[]> {
    const { matches } = await this.#get(`/matches?date=${date}`, Day, signal);
    return matches.filter((report) => report !== undefined);
  }

  async #get<Value>(path: string, schema: z.ZodType<Value>, signal: AbortSignal, extra = {}): Promise<Value> {
    const { settings, secrets } = this.#context;
    const key = secrets.get('matchData');
    const init = { headers: { ...extra, 'X-Auth-Token': key }, signal };
    const { ok, status, headers, body } = await request(SERVICE, settings.value.matchDataUrl + path, init);
    const value = ok ? schema.safeParse(body).data : undefined;
    if (value) return value;
    if (ok) throw new Fault('http', `${SERVICE} sent a reply that could not be read. Trying again.`);
    if (status === 429) {
      const seconds = Math.min(Number(headers.get('X-RequestCounter-Reset') ?? 60) || 0, 120);
      throw new Fault('rate', `${SERVICE}'s rate limit was reached. Try again in a minute.`, seconds * 1000);
    }
    const answer = `${SERVICE} answered ${status}${quote(body?.message, key)}.`;
    if (status >= 500) throw new Fault('http', `${answer} Trying again.`);
    throw new Fault('blocked', `${answer} Check your key, and that your plan covers this competition.`);
  }
}
