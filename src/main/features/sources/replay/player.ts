import type { Replay } from '../../../../shared/contract/sources.ts';
import { HOUR_MS } from '../../../../shared/durations.ts';
import { matchClock } from '../../../../shared/match-clock.ts';
import { NotFoundError, RefusedError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import { Playthrough } from './playthrough.ts';
import { scriptOf } from './script.ts';

const FRAME_MS = 100;
/** A jump lands this long before its moment, so that the reaction can be seen to begin. */
const LEAD_MS = 15_000;
/** From the first kick-off of a day to the last. */
const DAY_SPAN_MS = 12 * HOUR_MS;

interface Playing {
  /** The first is the one that is opened, and whose clock is shown. */
  playthroughs: Playthrough[];
  fromMs: number;
  toMs: number;
  startMs: number;
  playing: boolean;
  speed: number;
  positionMs: number;
  /** When the position was last moved on, by the monotonic clock. */
  movedMs: number;
}

type Control = Partial<Pick<Replay, 'playing' | 'speed' | 'positionMs'>> & { momentId?: string; originalId?: number };

const behind = ({ playthroughs, positionMs }: Playing) =>
  playthroughs.filter(({ reachedMs }) => reachedMs < positionMs);

const isSeeking = ({ playthroughs, positionMs, speed }: Playing) =>
  playthroughs.some(({ reachedMs }) => positionMs - reachedMs > 10 * FRAME_MS * speed);

/** Plays stored matches together on one clock, as a rehearsal. */
export class Player {
  readonly #services: Services;
  readonly #send: () => Promise<void>;
  /** Removes every rehearsal match but those in play. */
  readonly #sweep: () => Promise<void>;
  #now?: Playing;
  #frames?: NodeJS.Timeout;

  constructor(services: Services) {
    const { background, events, matches, intake } = (this.#services = services);
    this.#send = background.job('Replaying', () => {
      const now = this.#now;
      // One batch at a time, for the match that is furthest behind, so that they keep in step and panic never waits.
      if (now)
        behind(now)
          .toSorted((a, b) => a.latestMs - b.latestMs)[0]
          ?.advance(now.positionMs);
      events.notify('sources');
      return now !== undefined && behind(now).length > 0;
    });
    this.#sweep = background.job('Removing a replay', async () => {
      const old = matches.list().find(({ id, kind }) => kind === 'replay' && !this.#playthroughIn(id));
      if (old) await intake.deleteMatch(old.id);
      return old !== undefined;
    });
    events.on('match-deleting', (id) => {
      if (this.#now?.playthroughs.some(({ matchId, script }) => id === matchId || id === script.originalId))
        void this.stop().catch(() => {});
    });
  }

  get state(): Replay | undefined {
    if (!this.#now) return undefined;
    const { playthroughs, playing, speed, positionMs, fromMs, toMs } = this.#now;
    const matches = playthroughs.map(({ matchId, script }) => ({ matchId, originalId: script.originalId }));
    const { match, moments } = playthroughs[0]!.script;
    const cues = playthroughs
      .flatMap(({ script }) => script.cues)
      .toSorted((a, b) => a.atMs - b.atMs)
      .map(({ atMs: _atMs, ...cue }) => cue);
    const [seeking, clock] = [isSeeking(this.#now), matchClock(match, moments, positionMs)];
    return { ...matches[0]!, matches, playing, seeking, speed, positionMs, clock, fromMs, toMs, cues };
  }

  start(matchIds: readonly number[], speed: number, playing: boolean): Replay {
    const originalIds = new Set(matchIds.map((matchId) => this.#originalOf(matchId)));
    const scripts = Array.from(originalIds, (id) => scriptOf(this.#services, id));
    const startsMs = scripts.map((script) => script.startMs);
    const startMs = Math.min(...startsMs);
    if (Math.max(...startsMs) - startMs > DAY_SPAN_MS)
      throw new RefusedError('Matches can be replayed together only if they kicked off within 12 hours of each other.');
    const playthroughs = scripts.map((script) => new Playthrough(this.#services, script));
    const fromMs = Math.min(...scripts.map((script) => script.fromMs));
    const toMs = Math.max(...scripts.map((script) => script.toMs));
    this.#now = {
      playthroughs,
      fromMs,
      toMs,
      startMs,
      playing,
      speed,
      positionMs: startMs,
      movedMs: performance.now(),
    };
    this.#open(playthroughs[0]!.matchId);
    this.#frames ??= setInterval(() => this.#move(), FRAME_MS);
    void this.#send();
    void this.#sweep();
    return this.state!;
  }

  control({ playing, speed, positionMs, momentId, originalId }: Control): Replay {
    const now = this.#now;
    if (!now) throw new RefusedError('No replay is running.');
    const { playthroughs, fromMs, toMs, startMs } = now;
    const { script } =
      playthroughs.find((each) => originalId === undefined || each.script.originalId === originalId) ?? {};
    const moment = script?.moments.find(({ id }) => id === momentId);
    if (momentId !== undefined && !moment) throw new NotFoundError(`momentId: the match has no moment "${momentId}".`);
    this.#move();
    const again = playing && now.positionMs >= toMs ? startMs : undefined;
    const targetMs = moment ? Date.parse(moment.at) - LEAD_MS : (positionMs ?? again);
    if (targetMs !== undefined) this.#seek(now, Math.min(Math.max(targetMs, fromMs), toMs));
    now.playing = playing ?? now.playing;
    now.speed = speed ?? now.speed;
    void this.#send();
    return this.state!;
  }

  /** Also what a start of the core does, since a replay does not outlive the core. */
  async stop() {
    const { settings, matches, events } = this.#services;
    const { openMatchId } = settings.value;
    const originalId = this.#playthroughIn(openMatchId)?.script.originalId ?? null;
    this.close();
    if (openMatchId !== null && matches.has(openMatchId) && matches.get(openMatchId).kind === 'replay')
      this.#open(originalId);
    events.notify('sources');
    await this.#sweep();
  }

  close() {
    clearInterval(this.#frames);
    this.#frames = this.#now = undefined;
  }

  #playthroughIn(matchId: number | null) {
    return this.#now?.playthroughs.find((playthrough) => playthrough.matchId === matchId);
  }

  #originalOf(matchId: number) {
    if (this.#services.matches.get(matchId).kind !== 'replay') return matchId;
    const playthrough = this.#playthroughIn(matchId);
    if (!playthrough) throw new RefusedError('That replay has ended.');
    return playthrough.script.originalId;
  }

  #seek(now: Playing, positionMs: number) {
    now.positionMs = positionMs;
    now.playthroughs = now.playthroughs.map((old) => {
      if (old.latestMs <= positionMs) return old;
      const fresh = new Playthrough(this.#services, old.script);
      if (this.#services.settings.value.openMatchId === old.matchId) this.#open(fresh.matchId);
      return fresh;
    });
    void this.#sweep();
  }

  /** The clock waits while a seek is still sending posts. */
  #move() {
    const now = this.#now!;
    const elapsedMs = performance.now() - now.movedMs;
    now.movedMs += elapsedMs;
    if (!now.playing || isSeeking(now)) return;
    now.positionMs = Math.min(now.positionMs + Math.round(elapsedMs * now.speed), now.toMs);
    now.playing = now.positionMs < now.toMs;
    void this.#send();
  }

  #open(openMatchId: number | null) {
    this.#services.settings.update({ openMatchId });
    this.#services.events.notify('settings');
  }
}
