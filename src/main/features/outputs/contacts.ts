import { SILENCE_MS } from '../../../shared/air-layout.ts';
import type { OutputHealth } from '../../../shared/contract/desk.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';

type Kind = Exclude<OutputHealth['kind'], 'casparcg'>;

const NAMES: Record<Kind, string> = { overlay: 'Overlay', rehearsal: 'Rehearsal monitor', feed: 'Feed' };
/** A page answers every heartbeat. A feed is read at its reader's own pace. */
const QUIET_MS: Record<Kind, number> = { overlay: SILENCE_MS + 1000, rehearsal: SILENCE_MS + 1000, feed: 30_000 };
const FORGOTTEN_MS = 30 * MINUTE_MS;
const MOST_KEPT = 50;

/** When each overlay and each reader of a feed was last heard from. */
export class Contacts {
  readonly #heard = new Map<string, { kind: Kind; atMs: number; problem?: string }>();

  note(kind: Kind, who: string, problem?: string) {
    this.#heard.set(`${NAMES[kind]} ${who}`, { kind, atMs: Date.now(), problem });
    if (this.#heard.size > MOST_KEPT) this.#heard.delete(this.#heard.keys().next().value!);
  }

  health(): OutputHealth[] {
    const nowMs = Date.now();
    const recent = [...this.#heard].filter(([, { atMs }]) => nowMs - atMs < FORGOTTEN_MS);
    return recent.map(([name, { kind, atMs, problem: reported }]) => {
      const problem = nowMs - atMs > QUIET_MS[kind] ? 'It has gone quiet.' : reported;
      return { kind, name, ok: !problem, lastContactMs: atMs, problem };
    });
  }
}
