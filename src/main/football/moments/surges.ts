import { MINUTE_MS } from '../../../shared/durations.ts';
import { periodsOf } from '../../../shared/match-clock.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Term } from '../relevance/term.ts';
import type { Features } from '../weights.ts';
import { isCheer } from './cheers.ts';
import { quorumAt, type Remark } from './crowd.ts';
import { isPerson } from './name-poll.ts';
import { type Pulse, Recent } from './sliding-windows.ts';

/** The log-odds that the crowd is reacting to a goal, shifted so that 0 is worth an alarm. */
export type SurgeModel = (features: Features, timeMs: number) => number;

/** Some threads are timed only to the minute, so this takes in the one before. */
const SPAN_MS = 90_000;
const USUAL_MS = 8 * MINUTE_MS;
/** However busy a chat, the latest voices stand for it. */
const MOST_VOICES = 40;
/** In minutes: when the second half usually starts, and for how long before it the crowd chats about the first. */
const RESTART = Math.round(periodsOf(0, [], []).restartMs / MINUTE_MS);
const BREAK_STIR = 10;
const SHORT_POST = 5;
const CUES = Object.entries(CUE).filter(([name]) => name !== 'common');

/** Hears a goal in a thread or a chat, where nobody restates the score: from volume, words and names together. */
export class Surges {
  readonly #recent = new Recent<Remark>(SPAN_MS, 2 * MOST_VOICES);
  readonly #posts: Pulse;
  readonly #model: SurgeModel;

  constructor(posts: Pulse, model: SurgeModel) {
    this.#posts = posts;
    this.#model = model;
  }

  add(remark: Remark): void {
    this.#recent.add(remark);
  }

  /** The remarks of a surge that reads as a goal, oldest first. `played` is in minutes since kick-off, or NaN. */
  goalAt(timeMs: number, played: number): Remark[] | undefined {
    const byVoice = new Map(this.#recent.at(timeMs).map((remark) => [remark.voice, remark]));
    if (byVoice.size <= quorumAt(this.#posts, timeMs)) return undefined;
    const remarks = [...byVoice.values()].slice(-MOST_VOICES).sort((a, b) => a.timeMs - b.timeMs);
    const features = new Map([['bias', 1], ...this.#volume(timeMs), ...clock(played), ...talk(remarks)]);
    return this.#model(features, timeMs) >= 0 ? remarks : undefined;
  }

  /** As log ratios, so that a chat of any size reads as a thread does. */
  #volume(timeMs: number): [string, number][] {
    const now = this.#posts.between(timeMs - MINUTE_MS, timeMs);
    const riseOver = (spanMs: number) =>
      Math.log((now + 3) / ((2 * MINUTE_MS * this.#posts.before(timeMs - MINUTE_MS, spanMs)) / spanMs + 3));
    return [
      ['rise', riseOver(USUAL_MS)],
      ['leap', riseOver(2 * MINUTE_MS)],
    ];
  }
}

/** A crowd also stirs at the start, in the break and at the end. */
function clock(played: number): [string, number][] {
  if (played > 120) return [['clock:over', 1]];
  if (played > RESTART - BREAK_STIR && played < RESTART) return [['clock:break', 1]];
  return played < 8 ? [['clock:start', 1]] : [];
}

/** The square root of the share of voices that say each thing, with a few silent ones added to calm a small sample. */
function talk(remarks: Remark[]): [string, number][] {
  const counts = new Map<string, number>();
  const names = new Map<Term, number>();
  const count = <Key>(tally: Map<Key, number>, key: Key) => tally.set(key, (tally.get(key) ?? 0) + 1);
  for (const { reading } of remarks) {
    const { tokens, cues } = reading;
    for (const [name, cue] of CUES) if (cues & cue) count(counts, `cue:${name}`);
    if (isCheer(reading)) count(counts, 'cheer');
    if (reading.scoreline) count(counts, 'score');
    if (reading.stretched) count(counts, 'stretched');
    if (tokens.length <= SHORT_POST) count(counts, 'short');
    if (tokens.length > 0 && tokens.every(({ form }) => form === 'upper')) count(counts, 'shout');
    for (const term of new Set(tokens.map((token) => token.term))) {
      if (isPerson(term)) count(names, term);
      else if (!term.naming) count(counts, `word:${term.key}`);
    }
  }
  counts.set('one name', Math.max(0, ...names.values()));
  return [...counts].map(([name, voices]) => [name, Math.sqrt(voices / (remarks.length + 10))]);
}
