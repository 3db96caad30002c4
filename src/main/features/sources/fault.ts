import { MINUTE_MS } from '../../../shared/durations.ts';
import { TIMING } from './timing.ts';

/** `blocked` is what trying again is unlikely to mend: its message says what the user must do. */
export type FaultKind = 'network' | 'http' | 'rate' | 'blocked';

/** An expected failure of an outside service, in words for the editor. */
export class Fault extends Error {
  readonly kind: FaultKind;
  /** The wait that the service asked for. */
  readonly waitMs: number | undefined;

  constructor(kind: FaultKind, message: string, waitMs?: number) {
    super(message);
    this.kind = kind;
    this.waitMs = waitMs;
  }
}

/** The service may have carried out a request, but its answer was lost. */
export class LostAnswer extends Fault {}

/** How long to wait after a fault, given how many of its kind came straight before it. */
export type BackOff = (kind: Exclude<FaultKind, 'blocked'>, earlier: number) => number;

/** As X documents it. */
export const xBackOff: BackOff = (kind, earlier) => {
  if (kind === 'network') return TIMING.xNetworkMs * Math.min(earlier, 64);
  return kind === 'http' ? TIMING.xHttpMs * Math.min(2 ** earlier, 64) : TIMING.xRateMs * Math.min(2 ** earlier, 16);
};

export const doublingBackOff: BackOff = (_kind, earlier) =>
  TIMING.retryMs * Math.min(2 ** earlier, 30) * (1 - Math.random() / 4);

/** The wait until a header's time in Unix seconds, if it has one. A wrong clock cannot make it hours. */
export function waitUntil(header: string | null): number | undefined {
  const waitMs = Number(header ?? NaN) * 1000 - Date.now();
  return waitMs > 0 ? Math.min(waitMs, 15 * MINUTE_MS) : undefined;
}
