import type { Match } from '../../../../shared/match.ts';
import { type Fields, fields, list } from '../../../posts/values.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import { batchesOf } from '../batches.ts';
import { Fault, xBackOff } from '../fault.ts';
import { FollowUps } from '../follow-ups.ts';
import { Health } from '../health.ts';
import { BATCH } from '../inlet.ts';
import { Jobs } from '../jobs.ts';
import { parseObject } from '../request.ts';
import type { Assignment, Following, Order, Source, SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import { XApi } from './api.ts';
import { Compliance } from './compliance.ts';
import { isXId } from './ids.ts';
import { XLookup } from './lookup.ts';
import { MatchRules } from './match-rules.ts';
import { Meter } from './meter.ts';
import { Repeats } from './repeats.ts';
import { readReply } from './reply.ts';
import { Rules } from './rules.ts';
import { Searches } from './searches.ts';
import { isStreamed, streamEndMs } from './stream-end.ts';
import { streamLines } from './stream.ts';

/** Nearly every post comes down the stream within this long of being written. */
const DELIVERY_MS = 10_000;

const streamedIds = (following: Following) =>
  following()
    .filter(isStreamed)
    .map(({ matchId }) => matchId);

/** X's one filtered stream, with search to fill its gaps and lookups to learn of deletes, all inside the spend cap. */
export class XSource implements Source {
  readonly health: Health;
  readonly meter: Meter;
  readonly searches: Searches;
  readonly compliance: Compliance;
  readonly #api: XApi;
  readonly #rules: Rules;
  readonly #matchRules: MatchRules;
  readonly #followUps: FollowUps;
  readonly #repeats: Repeats;
  readonly #lookup: XLookup;
  /** When the stream was last heard, by X's clock, and for which matches. Zero before its first connection. */
  readonly #stream: StoredValue<{ heardMs: number; matchIds: number[] }>;

  constructor(context: SourceContext) {
    const { services } = context;
    this.health = new Health(services.events);
    this.meter = new Meter(context);
    this.#api = new XApi(context);
    this.#rules = new Rules(services.db, this.#api, this.health);
    this.#matchRules = new MatchRules(services.matches, this.#rules);
    this.#followUps = new FollowUps(context, 'x', this.health);
    services.events.on('queue-shown', (ids) => this.#followUps.watched.add(ids.filter(isXId)));
    this.#repeats = new Repeats(this.#api, this.meter, this.health);
    this.#lookup = new XLookup(services, this.#api, this.meter, this.#repeats, this.#followUps);
    this.compliance = new Compliance(context, this.#api, this.#followUps.inlet);
    this.searches = new Searches(services, this.#api, this.meter, this.health);
    this.#stream = new StoredValue(services.db, 'x-stream', { heardMs: 0, matchIds: [] as number[] });
  }

  plan(_order: Order, match: Match) {
    const startedMs = Date.now();
    return { startedMs, untilMs: streamEndMs(match, startedMs) };
  }

  run(following: Following, signal: AbortSignal) {
    const jobs = new Jobs(this.health, xBackOff, signal);
    return Promise.all([
      jobs.main((onLive) => this.#listen(following, onLive, signal)),
      jobs.side('rules', async () => {
        const matchIds = streamedIds(following);
        if (this.health.state === 'live' && matchIds.length > 0 && !this.#matchRules.areSetFor(matchIds))
          await this.#matchRules.set(matchIds, signal);
        return TIMING.tickMs;
      }),
      jobs.side('usage', () => this.#repeats.reconcile(signal)),
      jobs.side('search', () => this.searches.step((reply, id) => this.#take([reply], [id]), signal)),
      this.#followUps.run(jobs, this.#lookup, following, signal),
    ]);
  }

  stateOf(assignment: Assignment) {
    return isStreamed(assignment) ? undefined : 'finished';
  }

  leave(matchId: number) {
    this.searches.cancel((search) => search.purpose === 'gap' && search.matchId === matchId);
  }

  forget() {
    this.#stream.update({ heardMs: 0, matchIds: [] });
  }

  async tidy(signal: AbortSignal) {
    this.searches.cancel(() => true);
    await this.#rules.remove(signal);
  }

  async #listen(following: Following, onLive: () => void, signal: AbortSignal) {
    this.compliance.enrol();
    if (!following().some(isStreamed)) return this.#finish(following, signal);
    this.#checkCap();
    await this.#matchRules.set(streamedIds(following), signal);
    let gapFromMs = this.#stream.value.heardMs;
    for await (const lines of streamLines(this.#api, signal)) {
      signal.throwIfAborted();
      onLive();
      if (gapFromMs) this.#fillGap(following, gapFromMs);
      gapFromMs = 0;
      for await (const batch of batchesOf(lines, BATCH)) this.#readLines(batch, following);
      signal.throwIfAborted();
      const { nowMs } = this.#api;
      if (Math.abs(nowMs - this.#stream.value.heardMs) >= TIMING.tickMs)
        this.#stream.update({ heardMs: nowMs, matchIds: streamedIds(following) });
      if (!following().some(isStreamed)) break;
      this.#checkCap();
    }
    return this.#finish(following, signal);
  }

  /** From a time by X's clock. A match that was added during the gap is searched for only from then. */
  #fillGap(following: Following, fromMs: number) {
    const { nowMs } = this.#api;
    for (const { matchId, sinceMs = 0 } of following().filter(isStreamed)) {
      // `sinceMs` is by this machine's clock, which may have been put back since.
      const ageMs = Date.now() - sinceMs;
      const isNew = !this.#stream.value.matchIds.includes(matchId) && ageMs >= 0;
      const startMs = isNew ? Math.max(fromMs, nowMs - ageMs) : fromMs;
      this.searches.add('gap', matchId, startMs - DELIVERY_MS, nowMs);
    }
  }

  #readLines(lines: string[], following: Following) {
    const messages = lines.map(parseObject);
    const replies = messages.filter((message): message is Fields => message?.data !== undefined);
    this.meter.charge(replies);
    const followedIds = following().map(({ matchId }) => matchId);
    const matchesOf = (reply: Fields) => this.#matchRules.matchesOf(reply, followedIds);
    for (const group of Map.groupBy(replies, (reply) => matchesOf(reply).join()).values())
      this.#take(group, matchesOf(group[0]!));
    for (const message of messages) {
      if (!message) {
        this.health.skip('X sent a line that could not be read. Searching for the post that it held.');
        this.#fillGap(following, this.#api.nowMs);
      } else if (message.connection_issue) {
        throw this.#api.faultOf({ status: 429, ok: false, headers: new Headers(), body: message });
      } else if (!message.data && list(message.errors).some((error) => fields(error).disconnect_type)) {
        throw new Fault('network', `X ended the stream${this.#api.wordsOf(list(message.errors)[0])}. Reconnecting.`);
      }
    }
  }

  /** Stores the posts of some replies, and counts the new ones. */
  #take(replies: Fields[], matchIds: readonly number[]): number {
    const readings = replies.map(readReply);
    const posts = readings.flatMap((reading) => reading.posts);
    this.health.contact();
    for (const { restricted, lost, editedTo, faults } of readings) {
      this.#followUps.inlet.erase([...restricted, ...lost, ...editedTo.keys()]);
      for (const _ of restricted) this.health.skip('Left out a post that X withholds, or whose author is protected.');
      for (const fault of faults) this.health.skip(`Left out a post from X: ${fault}.`);
    }
    this.#followUps.doubt(posts.filter(({ author }) => !author?.handle).map(({ id }) => id));
    return this.#followUps.receive(posts, matchIds);
  }

  #checkCap() {
    if (this.meter.room('intake') < this.meter.worstCost('whole')) throw this.meter.capped('The stream has stopped');
  }

  async #finish(following: Following, signal: AbortSignal) {
    const untilMs = Math.max(...following().map((assignment) => assignment.untilMs ?? 0));
    const { heardMs } = this.#stream.value;
    if (heardMs && untilMs - heardMs > TIMING.stallMs) {
      this.health.notice(
        'The stream was down when the match ended. Collect the match to get the posts that it missed.',
      );
    }
    this.forget();
    await this.#rules.remove(signal);
    // A match may have been added meanwhile.
    return following().some(isStreamed) ? 0 : ('finished' as const);
  }
}
