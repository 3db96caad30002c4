import { MINUTE_MS } from '../../../../shared/durations.ts';
import type { Match } from '../../../../shared/match.ts';
import { RefusedError } from '../../../base/errors.ts';
import { mapPaced } from '../../../base/pacing.ts';
import { blueskyPost } from '../../../posts/formats/bluesky.ts';
import { type Fields, attempt, fields } from '../../../posts/values.ts';
import { doublingBackOff } from '../fault.ts';
import { FollowUps } from '../follow-ups.ts';
import { Health } from '../health.ts';
import { Jobs } from '../jobs.ts';
import type { Assignment, Following, Order, Source, SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import { AppView, POST_URI } from './app-view.ts';
import { Cursor } from './cursor.ts';
import { CursorTooOld, type JetstreamEvent, POSTS, PROFILES, listen } from './jetstream.ts';
import { blueskyLookup } from './lookup.ts';
import { MatchFilter } from './match-filter.ts';
import { WaitingRoom } from './waiting-room.ts';

const LOST = 'Jetstream keeps 36 hours, so older posts were missed.';

/** Bluesky with no login: every post from Jetstream, matched here, and completed by the AppView. */
export class BlueskySource implements Source {
  readonly health: Health;
  readonly #context: SourceContext;
  readonly #appView: AppView;
  readonly #followUps: FollowUps;
  readonly #room: WaitingRoom;
  readonly #cursor: Cursor;
  readonly #filters = new Map<number, MatchFilter>();

  constructor(context: SourceContext) {
    const { db, events } = context.services;
    this.#context = context;
    this.health = new Health(events);
    this.#appView = new AppView(context);
    this.#followUps = new FollowUps(context, 'bluesky', this.health);
    this.#room = new WaitingRoom(db, this.#appView, this.#followUps, this.health);
    this.#cursor = new Cursor(db);
  }

  get waiting() {
    return this.#room.size;
  }

  plan({ catchUp }: Order, { kickoff }: Match, others: readonly Assignment[]) {
    if (catchUp && others.length > 0) {
      throw new RefusedError(
        'Catching up would hold back the posts and deletes of the other matches. Add this one without it.',
      );
    }
    const kickoffMs = kickoff ? Date.parse(kickoff) : Date.now();
    return catchUp ? { fromMs: Math.min(kickoffMs - 60 * MINUTE_MS, Date.now()) } : {};
  }

  run(following: Following, signal: AbortSignal) {
    const { posts } = this.#context.services;
    const jobs = new Jobs(this.health, doublingBackOff, signal);
    return Promise.all([
      jobs.side('terms', () => this.#readTerms(following).then(() => TIMING.tickMs)),
      jobs.main((onLive) => this.#listen(following, onLive, signal)),
      jobs.side('profiles', () => this.#room.admit(signal)),
      this.#followUps.run(jobs, blueskyLookup(this.#appView, this.#followUps.inlet, posts), following, signal),
    ]);
  }

  leave(matchId: number) {
    this.#filters.delete(matchId);
  }

  forget() {
    this.#cursor.forget();
    this.#filters.clear();
  }

  #readTerms(following: Following) {
    const { matches } = this.#context.services;
    return mapPaced(following(), (assignment) => {
      const { matchId } = assignment;
      if (following().includes(assignment)) this.#filterOf(matchId).follow(matches.get(matchId).match);
    });
  }

  #filterOf(matchId: number) {
    let filter = this.#filters.get(matchId);
    if (!filter)
      this.#filters.set(matchId, (filter = new MatchFilter(this.#context.services.matches.get(matchId).match)));
    return filter;
  }

  async #listen(following: Following, onContact: () => void, signal: AbortSignal): Promise<never> {
    const { jetstreamUrl } = this.#context.settings.value;
    const cursor = this.#cursor.open(jetstreamUrl, following()[0]?.fromMs);
    if (this.#cursor.isTooOld) this.health.notice(LOST);
    const onEvent = (event: JetstreamEvent) => {
      if (this.#cursor.hasPassed(event)) return;
      this.#obey(event, following());
      this.#cursor.pass(event);
      const isBehind = Date.now() - event.timeMs > 2 * MINUTE_MS;
      this.health.problem('behind', isBehind ? 'Catching up: these posts are over two minutes old.' : undefined);
    };
    const onGarbage = () => this.health.skip('Jetstream sent a message that could not be read.');
    try {
      return await listen(jetstreamUrl, cursor, { onContact, onEvent, onGarbage }, signal);
    } catch (error) {
      if (error instanceof CursorTooOld) this.#cursor.dropSeq();
      throw error;
    } finally {
      this.#cursor.save();
    }
  }

  #obey({ kind, did, detail, timeMs }: JetstreamEvent, assignments: readonly Assignment[]) {
    const { posts } = this.#context.services;
    if (kind === 'commit' && detail.collection === POSTS) {
      const uri = `at://${did}/${POSTS}/${detail.rkey}`;
      if (detail.operation !== 'delete') this.#write(uri, did, detail, timeMs || Date.now(), assignments);
      else if (this.#room.has(uri) || posts.byId(uri) || this.#quoted(uri, uri).length > 0) this.#room.erase([uri]);
    } else if (kind === 'account' && detail.active === false) {
      this.#appView.forgetProfile(did);
      const quoted = this.#quoted(`at://${did}/`, `at://${did}/\uffff`);
      this.#room.erase([...this.#room.urisBy(did), ...posts.idsBy(did), ...quoted]);
    } else if (kind === 'identity' || (kind === 'commit' && detail.collection === PROFILES)) {
      this.#appView.forgetProfile(did);
      this.#followUps.doubt(posts.idsBy(did));
    } else if (kind === 'info' && detail.name === 'OutdatedCursor') {
      this.health.notice(LOST);
    }
  }

  /** The addresses, from one to another, that stored posts quote. Their words are stored, though the posts may not be. */
  #quoted(from: string, to: string): string[] {
    return this.#context.services.posts.quotedIdsBetween(from, to);
  }

  #write(uri: string, did: string, commit: Fields, seenMs: number, assignments: readonly Assignment[]) {
    const record = fields(commit.record);
    const isUpdate = commit.operation === 'update';
    const matchIds = assignments
      .map(({ matchId }) => matchId)
      .filter((matchId) => this.#filterOf(matchId).wants(did, record, seenMs));
    if (matchIds.length === 0 && !isUpdate) return;
    const { posts } = this.#context.services;
    const stored = posts.byId(uri);
    if (stored && isUpdate) {
      const edited = attempt(
        () => blueskyPost({ uri, record }),
        () => {},
      );
      if (!edited || edited.sensitive) return this.#room.erase([uri]);
      this.#followUps.inlet.edit({ ...stored.post, text: edited.text });
      this.#followUps.doubt([uri]);
    } else if (stored) {
      this.#followUps.inlet.receive([stored.post], matchIds);
    } else if (isUpdate && this.#room.has(uri)) {
      this.#room.edit(uri, record);
    } else if (matchIds.length > 0) {
      if (POST_URI.test(uri)) this.#room.put(uri, did, matchIds, record, seenMs);
      else this.health.skip('Left out a post from Bluesky: its address is malformed.');
    }
  }
}
