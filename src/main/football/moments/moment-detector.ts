import { MINUTE_MS } from '../../../shared/durations.ts';
import type { Match, Moment } from '../../../shared/match.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Scoreline } from '../relevance/reading.ts';
import { type Call, CallDetector } from './call-detector.ts';
import { Pulse, type Remark, type Sighting } from './crowd.ts';
import { GoalDetector } from './goal-detector.ts';

/** Long enough for extra time and penalties. */
const LONGEST_MATCH_MS = 180 * MINUTE_MS;
const JUST_AFTER_MS = 2 * MINUTE_MS;

const CALLS = {
  penalty: { kind: 'penalty', cue: CUE.penalty, share: 0.15, quietMs: 6 * MINUTE_MS, isAppealed: true },
  redCard: { kind: 'red-card', cue: CUE.redCard, share: 0.08, quietMs: 6 * MINUTE_MS, isAppealed: true },
  review: { kind: 'var', cue: CUE.var, share: 0.1, quietMs: 5 * MINUTE_MS },
  ruledOut: { kind: 'var', cue: CUE.disallowed, share: 0.12, quietMs: 5 * MINUTE_MS, isAppealed: true },
  halfTime: { kind: 'half-time', cue: CUE.halfTime, share: 0.08, quietMs: Infinity },
  fullTime: { kind: 'full-time', cue: CUE.fullTime, share: 0.05, quietMs: Infinity },
} satisfies Record<string, Call>;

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
  readonly #goals = new GoalDetector(this.#posts);
  readonly #calls = Object.fromEntries(
    Object.entries(CALLS).map(([name, call]) => [name, new CallDetector(call, this.#posts)]),
  ) as Record<keyof typeof CALLS, CallDetector>;
  #latest: Sighting | undefined;

  constructor(match: Match) {
    this.#match = match;
    this.#kickoffMs = Date.parse(match.kickoff ?? '');
  }

  observe(remark: Remark): void {
    const { timeMs } = remark;
    // NaN with no kick-off, when every test of it below fails and any time may be in play.
    const playedMs = timeMs - this.#kickoffMs;
    if (Number.isNaN(timeMs) || playedMs < 0 || playedMs > LONGEST_MATCH_MS) return;
    this.#posts.add(timeMs);
    const { penalty, redCard, review, ruledOut, halfTime, fullTime } = this.#calls;
    const sinceHalfTimeMs = timeMs - (halfTime.sightings[0]?.atMs ?? NaN);
    const sinceFullTimeMs = timeMs - (fullTime.sightings[0]?.atMs ?? NaN);
    // News of a last-minute goal runs on a little past the whistle. A level match may go to extra time.
    if (sinceHalfTimeMs > 3 * MINUTE_MS && sinceHalfTimeMs < 13 * MINUTE_MS) return;
    if (sinceFullTimeMs > 3 * MINUTE_MS && !this.#goals.isLevel) return;

    const hear = (detector: CallDetector | GoalDetector) => {
      const sighting = detector.observe(remark);
      this.#latest = sighting ?? this.#latest;
      return sighting;
    };
    hear(this.#goals);
    if (!(sinceFullTimeMs > 2 * MINUTE_MS)) {
      hear(penalty);
      hear(redCard);
      hear(review);
      if (hear(ruledOut)) this.#goals.overturn(timeMs);
    }
    if (!(playedMs < 30 * MINUTE_MS || playedMs > 80 * MINUTE_MS)) hear(halfTime);
    if (Number.isNaN(sinceHalfTimeMs) ? !(playedMs < 95 * MINUTE_MS) : sinceHalfTimeMs > 55 * MINUTE_MS) hear(fullTime);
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
