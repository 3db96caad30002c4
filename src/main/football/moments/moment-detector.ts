import { MINUTE_MS } from '../../../shared/durations.ts';
import type { Match, Moment } from '../../../shared/match.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Reading, Scoreline } from '../relevance/reading.ts';
import { type Call, CallDetector } from './call-detector.ts';
import type { Remark, Sighting } from './crowd.ts';
import { GoalDetector } from './goal-detector.ts';
import { Pulse } from './sliding-windows.ts';
import type { SurgeModel } from './surges.ts';

/** Long enough for extra time and penalties. */
const LONGEST_MATCH_MS = 190 * MINUTE_MS;
const JUST_AFTER_MS = 2 * MINUTE_MS;

/** In minutes: half-time from kick-off, the restart and full-time from half-time, and extra time's end from its call. */
const EARLIEST = { halfTime: 44.5, restart: 13, fullTime: 58, endOfExtraTime: 33 };
/** News of a last-minute goal runs on a little past the whistle. */
const RUN_ON_MINUTES = 3;

const CALLS = {
  penalty: { kind: 'penalty', cue: CUE.penalty, share: 0.15, quietMs: 6 * MINUTE_MS, isAppealed: true },
  redCard: { kind: 'red-card', cue: CUE.redCard, share: 0.08, quietMs: 6 * MINUTE_MS, isAppealed: true },
  review: { kind: 'var', cue: CUE.var, share: 0.1, quietMs: 5 * MINUTE_MS },
  ruledOut: { kind: 'var', cue: CUE.disallowed, share: 0.12, quietMs: 5 * MINUTE_MS, isAppealed: true },
  halfTime: { kind: 'half-time', cue: CUE.halfTime, share: 0.08, quietMs: Infinity },
  extraTime: { kind: 'extra-time', cue: CUE.extraTime, share: 0.12, quietMs: Infinity, isAppealed: true },
  shootOut: { kind: 'shoot-out', cue: CUE.shootOut, share: 0.12, quietMs: Infinity, isAppealed: true },
  fullTime: { kind: 'full-time', cue: CUE.fullTime, share: 0.05, quietMs: Infinity },
  finalWhistle: { kind: 'full-time', cue: CUE.fullTime, share: 0.05, quietMs: Infinity },
} satisfies Record<string, Call>;

type CallName = keyof typeof CALLS;
type Heard = CallName | 'goal';

const IN_PLAY: Heard[] = ['goal', 'penalty', 'redCard', 'review', 'ruledOut'];

/** Fans also say "five minutes of extra time". */
const isOfAddedTime = ({ tokens }: Reading) => tokens.some(({ term }) => /^min(?:ute)?s?$/.test(term.key));

const SAID: Partial<Record<Moment['kind'], string>> = {
  goal: 'a goal',
  penalty: 'a penalty',
  'red-card': 'a red card',
  var: 'a VAR check',
  'full-time': 'full-time',
};

/** Finds a match's moments in its posts alone, from no post later than the one in hand. */
export class MomentDetector {
  readonly #match: Match;
  readonly #kickoffMs: number;
  readonly #posts = new Pulse();
  readonly #goals: GoalDetector;
  readonly #calls = Object.fromEntries(
    Object.entries(CALLS).map(([name, call]) => [name, new CallDetector(call, this.#posts)]),
  ) as Record<CallName, CallDetector>;
  #latest: Sighting | undefined;

  constructor(match: Match, surge: SurgeModel) {
    this.#goals = new GoalDetector(this.#posts, surge);
    this.#match = match;
    this.#kickoffMs = Date.parse(match.kickoff ?? '');
  }

  observe(remark: Remark): void {
    const { timeMs } = remark;
    // NaN with no kick-off, when every test of it below fails and any time may be in play.
    const playedMs = timeMs - this.#kickoffMs;
    if (Number.isNaN(timeMs) || playedMs < 0 || playedMs > LONGEST_MATCH_MS) return;
    this.#posts.add(timeMs);
    // The usual times of the break and the end say nothing of extra time.
    const played = this.#calls.extraTime.sightings.length > 0 ? NaN : playedMs / MINUTE_MS;
    for (const name of this.#dueAt(timeMs)) {
      if (name === 'extraTime' && isOfAddedTime(remark.reading)) continue;
      const sighting = name === 'goal' ? this.#goals.observe(remark, played) : this.#calls[name].observe(remark);
      this.#latest = sighting ?? this.#latest;
      if (sighting && name === 'ruledOut') this.#goals.overturn(timeMs);
    }
  }

  /** What can happen at a time, by the clock and the whistles so far. The minutes since an unheard whistle are NaN. */
  #dueAt(timeMs: number): Heard[] {
    const since = (name: CallName) => (timeMs - (this.#calls[name].sightings[0]?.atMs ?? NaN)) / MINUTE_MS;
    const played = (timeMs - this.#kickoffMs) / MINUTE_MS;
    const [halfTime, fullTime, extraTime] = [since('halfTime'), since('fullTime'), since('extraTime')];
    const { isLevel } = this.#goals;
    const isOver = (sinceWhistle: number) => sinceWhistle > RUN_ON_MINUTES;

    // A shoot-out's kicks are neither goals nor penalties.
    if (since('shootOut') >= 0) return isOver(since('shootOut')) ? ['finalWhistle'] : [];
    if (extraTime >= 0) {
      const ends: Heard[] =
        extraTime > EARLIEST.endOfExtraTime ? ['finalWhistle', ...(isLevel ? (['shootOut'] as const) : [])] : [];
      return isOver(since('finalWhistle')) ? ends : [...IN_PLAY, ...ends];
    }
    if (isOver(halfTime) && halfTime < EARLIEST.restart) return [];
    const due: Heard[] = isOver(fullTime) ? (isLevel ? ['goal'] : []) : [...IN_PLAY];
    if (!(played < EARLIEST.halfTime || played > 80)) due.push('halfTime');
    const secondHalf = Number.isNaN(halfTime) ? played - EARLIEST.halfTime : halfTime;
    if (!(secondHalf < EARLIEST.fullTime)) due.push('fullTime');
    // Not before the whistle: in added time, fans only predict extra time and penalties.
    if (isLevel && (fullTime >= 0 || secondHalf > EARLIEST.fullTime + 5)) due.push('extraTime', 'shootOut');
    return due;
  }

  fits(scoreline: Scoreline, timeMs: number): boolean | undefined {
    return this.#goals.fits(scoreline, timeMs);
  }

  /** What the crowd is reacting to at a time, such as "a goal". */
  justBefore(timeMs: number): string | undefined {
    const latest = this.#latest;
    return latest && timeMs >= latest.atMs && timeMs < latest.detectedMs + JUST_AFTER_MS
      ? SAID[latest.kind]
      : undefined;
  }

  get moments(): Moment[] {
    const { review, ruledOut } = this.#calls;
    // A check and its verdict are one moment: whichever was heard first.
    const reviews = [...review.sightings, ...ruledOut.sightings].sort((a, b) => a.detectedMs - b.detectedMs);
    const repeats = reviews.filter(
      (each, i) => each.detectedMs < (reviews[i - 1]?.detectedMs ?? -Infinity) + 4 * MINUTE_MS,
    );
    return [...this.#goals.goals, ...Object.values(this.#calls).flatMap(({ sightings }) => sightings)]
      .filter((sighting) => !repeats.includes(sighting))
      .sort((a, b) => a.atMs - b.atMs)
      .map((sighting) => this.#momentOf(sighting));
  }

  #momentOf({ kind, atMs, detectedMs, names, side: bySide, overturned }: Sighting): Moment {
    const at = new Date(atMs).toISOString();
    const named = kind === 'goal' || kind === 'penalty' || kind === 'red-card' ? names.winner : undefined;
    // A penalty's best-known name may be the player who gave it away.
    const side =
      bySide ??
      (kind === 'penalty' ? undefined : named?.side) ??
      (kind === 'goal' || kind === 'penalty' ? names.team : undefined);
    return {
      id: `${kind}-${at.slice(11, 19).replaceAll(':', '')}`,
      kind,
      at,
      detectedAt: new Date(detectedMs).toISOString(),
      source: 'posts',
      ...(side && { team: this.#match[side].name, side }),
      ...(named && { player: named.player }),
      ...(overturned && { status: 'overturned' }),
    };
  }
}
