import type { MomentKind } from '../../../shared/match.ts';
import { isUnreal, quorumAt, type Remark, type Sighting, voicesOf } from './crowd.ts';
import { NamePoll } from './name-poll.ts';
import { Pulse, Recent } from './sliding-windows.ts';

/** Something that the crowd calls by name. */
export interface Call {
  kind: MomentKind;
  cue: number;
  /** The least share of the posts that must make the call. */
  share: number;
  /** After one, the time in which the same call is still talk of it. */
  quietMs: number;
  /** Fans also call for it when it is not given: "should be a penalty". */
  isAppealed?: boolean;
}

const SPAN_MS = 45_000;
const USUAL_SPANS = 8;
const LEAST_VOICES = 4;
const RISE = 4;
const NAMING_MS = 90_000;

/** Finds a moment when several people at once say a word that few were saying. */
export class CallDetector {
  readonly sightings: Sighting[] = [];
  readonly #call: Call;
  readonly #remarks = new Recent<Remark>(SPAN_MS, 60);
  readonly #pulse = new Pulse();
  readonly #appeals = new Pulse();
  readonly #posts: Pulse;

  constructor(call: Call, posts: Pulse) {
    this.#call = call;
    this.#posts = posts;
  }

  /** Returns the moment, if this remark is the one that makes it. */
  observe(remark: Remark): Sighting | undefined {
    const { reading, timeMs } = remark;
    const { kind, cue, share, quietMs } = this.#call;
    if (!(reading.cues & cue)) return undefined;
    if (this.#call.isAppealed && isUnreal(reading)) {
      this.#appeals.add(timeMs);
      return undefined;
    }
    this.#remarks.add(remark);
    this.#pulse.add(timeMs);
    const last = this.sightings.at(-1);
    if (last && timeMs < last.detectedMs + NAMING_MS) last.names.add(reading);
    if (last && timeMs < last.detectedMs + quietMs) return undefined;

    const fromMs = timeMs - SPAN_MS;
    const count = this.#pulse.between(fromMs, timeMs);
    if (count < LEAST_VOICES || count < share * this.#posts.between(fromMs, timeMs)) return undefined;
    if (count < 2 * this.#appeals.between(fromMs - SPAN_MS, timeMs)) return undefined;
    const usual = this.#pulse.before(fromMs, USUAL_SPANS * SPAN_MS) / USUAL_SPANS;
    const remarks = this.#remarks.at(timeMs);
    if (count < RISE * usual || voicesOf(remarks) < Math.max(LEAST_VOICES, quorumAt(this.#posts, timeMs)))
      return undefined;

    const names = new NamePoll();
    for (const each of remarks) names.add(each.reading);
    // One stray early mention should not date the moment.
    const atMs = Math.min(timeMs, remarks[Math.floor(remarks.length / 5)]!.timeMs);
    this.sightings.push({ kind, atMs, detectedMs: timeMs, names });
    return this.sightings.at(-1);
  }
}
