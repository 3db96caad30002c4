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
import type { Assignment, Order, Source, SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import { XApi } from './api.ts';
import { Compliance } from './compliance.ts';
import { XLookup, isXId } from './lookup.ts';
import { Meter } from './meter.ts';
import { RULE_CHARS, queriesFor } from './queries.ts';
import { Repeats } from './repeats.ts';
import { readReply } from './reply.ts';
import { Rules } from './rules.ts';
import { Searches } from './searches.ts';
import { streamEndMs } from './stream-end.ts';
import { streamLines } from './stream.ts';

/** Nearly every post comes down the stream within this long of being written. */
const DELIVERY_MS = 10_000;

/** X's filtered stream, with search to fill its gaps and lookups to learn of deletes, all inside the spend cap. */
export class XSource implements Source {
  readonly health: Health;
  readonly meter: Meter;
  readonly searches: Searches;
  readonly compliance: Compliance;
  readonly #context: SourceContext;
  readonly #api: XApi;
  readonly #rules: Rules;
  readonly #followUps: FollowUps;
  readonly #repeats: Repeats;
  readonly #lookup: XLookup;
  /** When the stream was last heard, by X's clock. Zero before its first connection. */
  readonly #stream: StoredValue<{ heardMs: number }>;
  /** The match that the rules were last made from, as JSON. */
  #ruledFor = '';

  constructor(context: SourceContext) {
    const { services } = (this.#context = context);
    this.health = new Health(services.events);
    this.meter = new Meter(context);
    this.#api = new XApi(context);
    this.#rules = new Rules(services.db, this.#api, this.health);
    this.#followUps = new FollowUps(context, 'x', this.health);
    services.events.on('queue-shown', (ids) => this.#followUps.watched.add(ids.filter(isXId)));
    this.#repeats = new Repeats(this.#api, this.meter, this.health);
    this.#lookup = new XLookup(services, this.#api, this.meter, this.#repeats, this.#followUps);
    this.compliance = new Compliance(context, this.#api, this.#followUps.inlet);
    this.searches = new Searches(services, this.#api, this.meter, this.health);
    this.#stream = new StoredValue(services.db, 'x-stream', { heardMs: 0 });
  }

  plan(_order: Order, match: Match) {
    const startedMs = Date.now();
    return { startedMs, untilMs: streamEndMs(match, startedMs) };
  }

  run({ matchId, untilMs = Infinity }: Assignment, signal: AbortSignal) {
    const jobs = new Jobs(this.health, xBackOff, signal);
    return Promise.all([
      jobs.main((onLive) => this.#listen(matchId, untilMs, onLive, signal)),
      jobs.side('rules', async () => {
        if (this.health.state === 'live' && this.#ruledFor !== this.#matchJson(matchId))
          await this.#setRules(matchId, signal);
        return TIMING.tickMs;
      }),
      jobs.side('usage', () => this.#repeats.reconcile(signal)),
      jobs.side('search', () => this.searches.step((reply, id) => this.#take([reply], id), signal)),
      this.#followUps.run(jobs, this.#lookup, matchId, signal),
    ]);
  }

  forget() {
    this.#stream.update({ heardMs: 0 });
  }

  async tidy(signal: AbortSignal) {
    this.searches.cancel(() => true);
    await this.#rules.remove(signal);
  }

  async #listen(matchId: number, untilMs: number, onLive: () => void, signal: AbortSignal) {
    this.compliance.enrol();
    if (Date.now() >= untilMs) return this.#finish(untilMs, signal);
    this.#checkCap();
    await this.#setRules(matchId, signal);
    let gapFromMs = this.#stream.value.heardMs;
    for await (const lines of streamLines(this.#api, signal)) {
      signal.throwIfAborted();
      onLive();
      if (gapFromMs) this.searches.add('gap', matchId, gapFromMs - DELIVERY_MS, this.#api.nowMs);
      gapFromMs = 0;
      for await (const batch of batchesOf(lines, BATCH)) this.#readLines(batch, matchId);
      signal.throwIfAborted();
      const { nowMs } = this.#api;
      if (Math.abs(nowMs - this.#stream.value.heardMs) >= TIMING.tickMs) this.#stream.update({ heardMs: nowMs });
      if (Date.now() >= untilMs) break;
      this.#checkCap();
    }
    return this.#finish(untilMs, signal);
  }

  #readLines(lines: string[], matchId: number) {
    const messages = lines.map(parseObject);
    const replies = messages.filter((message): message is Fields => message?.data !== undefined);
    this.meter.charge(replies);
    this.#take(replies, matchId);
    for (const message of messages) {
      if (!message) {
        this.health.skip('X sent a line that could not be read. Searching for the post that it held.');
        this.searches.add('gap', matchId, this.#api.nowMs - DELIVERY_MS, this.#api.nowMs);
      } else if (message.connection_issue) {
        throw this.#api.faultOf({ status: 429, ok: false, headers: new Headers(), body: message });
      } else if (!message.data && list(message.errors).some((error) => fields(error).disconnect_type)) {
        throw new Fault('network', `X ended the stream${this.#api.wordsOf(list(message.errors)[0])}. Reconnecting.`);
      }
    }
  }

  /** Stores the posts of some replies, and counts the new ones. */
  #take(replies: Fields[], matchId: number): number {
    const readings = replies.map(readReply);
    const posts = readings.flatMap((reading) => reading.posts);
    this.health.contact();
    for (const { restricted, lost, editedTo, faults } of readings) {
      this.#followUps.inlet.erase([...restricted, ...lost, ...editedTo.keys()]);
      for (const _ of restricted) this.health.skip('Left out a post that X withholds, or whose author is protected.');
      for (const fault of faults) this.health.skip(`Left out a post from X: ${fault}.`);
    }
    this.#followUps.doubt(posts.filter(({ author }) => !author?.handle).map(({ id }) => id));
    return this.#followUps.receive(posts, [matchId]);
  }

  async #setRules(matchId: number, signal: AbortSignal) {
    const json = this.#matchJson(matchId);
    await this.#rules.set(queriesFor(JSON.parse(json), RULE_CHARS), signal);
    this.#ruledFor = json;
  }

  /** Without its events, which change often and add no term. */
  #matchJson(matchId: number) {
    return JSON.stringify({ ...this.#context.services.matches.get(matchId).match, events: [] });
  }

  #checkCap() {
    if (this.meter.room('intake') < this.meter.worstCost('whole')) throw this.meter.capped('The stream has stopped');
  }

  async #finish(untilMs: number, signal: AbortSignal) {
    const { heardMs } = this.#stream.value;
    if (heardMs && untilMs - heardMs > TIMING.stallMs) {
      this.health.notice(
        'The stream was down when the match ended. Collect the match to get the posts that it missed.',
      );
    }
    this.forget();
    await this.#rules.remove(signal);
    return 'finished' as const;
  }
}
