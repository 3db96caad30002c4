import { HOUR_MS } from '../../../../shared/durations.ts';
import type { Database } from '../../../storage/database.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import { TIMING } from '../timing.ts';
import type { JetstreamEvent } from './jetstream.ts';

/** Times are a little out of order, and differ between hosts, so a resume by time starts early. */
const OVERLAP_MS = 5000;
const KEPT_MS = 36 * HOUR_MS;

/** Zero stands for none. A `seq` means something only at the address that gave it. */
const NOWHERE = { address: '', seq: 0, timeMs: 0 };

/** How far Jetstream has been read. What is stored may lag, which only repeats a few events after a crash. */
export class Cursor {
  readonly #stored: StoredValue<typeof NOWHERE>;
  #place: typeof NOWHERE;
  #savedMs = 0;

  constructor(db: Database) {
    this.#stored = new StoredValue(db, 'bluesky-cursor', NOWHERE);
    this.#place = { ...this.#stored.value };
  }

  /** The `cursor` to connect with. With no place yet, it begins at `fromMs`, or else now. */
  open(address: string, fromMs: number | undefined): number | undefined {
    const place = this.#place;
    if (address !== place.address) Object.assign(place, { address, seq: 0 });
    const timeMs = place.timeMs || fromMs;
    place.timeMs = timeMs ?? Date.now();
    return place.seq || (timeMs && Math.floor(timeMs - OVERLAP_MS) * 1000);
  }

  /** Jetstream no longer has everything since then. */
  get isTooOld() {
    return Date.now() - this.#place.timeMs > KEPT_MS;
  }

  hasPassed({ seq }: JetstreamEvent) {
    return seq !== undefined && seq <= this.#place.seq;
  }

  pass({ seq, timeMs }: JetstreamEvent) {
    if (seq !== undefined) this.#place.seq = seq;
    if (timeMs > 0) this.#place.timeMs = timeMs;
    if (Date.now() - this.#savedMs >= TIMING.tickMs) this.save();
  }

  dropSeq() {
    this.#place.seq = 0;
  }

  forget() {
    this.#place = { ...NOWHERE };
    this.save();
  }

  save() {
    this.#stored.update(this.#place);
    this.#savedMs = Date.now();
  }
}
