import { HEARTBEAT_MS, SILENCE_MS } from '../../../shared/air-layout.ts';
import { startStopwatch } from '../../base/stopwatch.ts';
import { CORE, type Desk } from './desk.ts';

/**
 * Empties the preview when the core wakes from a hang or a sleep, so that a take which waited for it airs nothing.
 * Returns the check, since a waiting request may be read before any timer runs.
 */
export function watchForStalls(desk: Desk, closing: AbortSignal): () => void {
  let sinceAwakeMs = startStopwatch();
  function check() {
    const stalledMs = sinceAwakeMs();
    sinceAwakeMs = startStopwatch();
    if (stalledMs < SILENCE_MS + HEARTBEAT_MS || !desk.state.preview) return;
    desk.notify(`The preview was emptied, because Touchline was silent for ${Math.round(stalledMs / 1000)} s.`);
    desk.pull(CORE, '', (state) => ({ ...state, preview: undefined }));
    desk.record();
  }
  const timer = setInterval(check, HEARTBEAT_MS).unref();
  closing.addEventListener('abort', () => clearInterval(timer));
  return check;
}
