import type { Replay } from '../../../../shared/contract/sources.ts';
import { matchClock } from '../../../../shared/match-clock.ts';
import { NotFoundError, RefusedError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import { Playthrough } from './playthrough.ts';
import { type Script, scriptOf } from './script.ts';

const FRAME_MS = 100;
/** A jump lands this long before its moment, so that the reaction can be seen to begin. */
const LEAD_MS = 15_000;

interface Playing {
  script: Script;
  playthrough: Playthrough;
  playing: boolean;
  speed: number;
  positionMs: number;
  /** When the position was last moved on, by the monotonic clock. */
  movedMs: number;
}

type Control = Partial<Pick<Replay, 'playing' | 'speed' | 'positionMs'>> & { momentId?: string };

/** Plays one stored match at a time, as a rehearsal. */
export class Player {
  readonly #services: Services;
  readonly #send: () => Promise<void>;
  /** Removes every rehearsal match but the one in play. */
  readonly #sweep: () => Promise<void>;
  #now?: Playing;
  #frames?: NodeJS.Timeout;

  constructor(services: Services) {
    const { background, events, matches, intake } = (this.#services = services);
    this.#send = background.job('Replaying', () => {
      const now = this.#now;
      if (now && now.playthrough.reachedMs < now.positionMs) now.playthrough.advance(now.positionMs);
      events.notify('sources');
      return now !== undefined && now.playthrough.reachedMs < now.positionMs;
    });
    this.#sweep = background.job('Removing a replay', async () => {
      const old = matches.list().find(({ id, kind }) => kind === 'replay' && id !== this.#now?.playthrough.matchId);
      if (old) await intake.deleteMatch(old.id);
      return old !== undefined;
    });
    events.on('match-deleting', (id) => {
      if (id === this.#now?.playthrough.matchId || id === this.#now?.script.originalId)
        void this.stop().catch(() => {});
    });
  }

  get state(): Replay | undefined {
    if (!this.#now) return undefined;
    const { script, playthrough, playing, speed, positionMs } = this.#now;
    const { originalId, match, moments, fromMs, toMs, cues } = script;
    const seeking = positionMs - playthrough.reachedMs > 10 * FRAME_MS * speed;
    const clock = matchClock(match, moments, positionMs);
    return { matchId: playthrough.matchId, originalId, playing, seeking, speed, positionMs, clock, fromMs, toMs, cues };
  }

  start(matchId: number, speed: number, playing: boolean): Replay {
    const { matches } = this.#services;
    const isReplay = matches.get(matchId).kind === 'replay';
    if (isReplay && matchId !== this.#now?.playthrough.matchId) throw new RefusedError('That replay has ended.');
    const script = scriptOf(this.#services, isReplay ? this.#now!.script.originalId : matchId);
    const playthrough = new Playthrough(this.#services, script);
    this.#now = { script, playthrough, playing, speed, positionMs: script.startMs, movedMs: performance.now() };
    this.#open(playthrough.matchId);
    this.#frames ??= setInterval(() => this.#move(), FRAME_MS);
    void this.#send();
    void this.#sweep();
    return this.state!;
  }

  control({ playing, speed, positionMs, momentId }: Control): Replay {
    const now = this.#now;
    if (!now) throw new RefusedError('No replay is running.');
    const { moments, fromMs, toMs, startMs } = now.script;
    const moment = moments.find(({ id }) => id === momentId);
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
    const originalId = this.#now?.script.originalId ?? null;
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

  #seek(now: Playing, positionMs: number) {
    now.positionMs = positionMs;
    if (!now.playthrough.hasPassed(positionMs)) return;
    const wasOpen = this.#services.settings.value.openMatchId === now.playthrough.matchId;
    now.playthrough = new Playthrough(this.#services, now.script);
    if (wasOpen) this.#open(now.playthrough.matchId);
    void this.#sweep();
  }

  /** The clock waits while a seek is still sending posts. */
  #move() {
    const now = this.#now!;
    const elapsedMs = performance.now() - now.movedMs;
    now.movedMs += elapsedMs;
    if (!now.playing || this.state!.seeking) return;
    now.positionMs = Math.min(now.positionMs + Math.round(elapsedMs * now.speed), now.script.toMs);
    now.playing = now.positionMs < now.script.toMs;
    void this.#send();
  }

  #open(openMatchId: number | null) {
    this.#services.settings.update({ openMatchId });
    this.#services.events.notify('settings');
  }
}
