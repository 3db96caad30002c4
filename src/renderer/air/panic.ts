import type { DeskView } from '../../shared/contract/desk.ts';
import { startPress } from '../../shared/panic-press.ts';
import { call } from '../core/connection.ts';
import { coreReachable } from '../core/query-client.ts';
import { createStore } from '../ui/store.ts';
import { toast } from '../ui/toast.tsx';

const RETRY_MS = 500;

/** True from a press of panic until the core has confirmed it. */
export const panicUnconfirmed = createStore(false);

let retries: ReturnType<typeof setInterval> | undefined;

/** Sends panic at once, and again until the core confirms it. */
export function panic() {
  const press = startPress();
  let unanswered = 0;
  const attempt = () => {
    unanswered++;
    call('desk/panic', press()).then(confirm, () => unanswered--);
  };
  // A core that has hung will read every request when it wakes, so one is enough until it is heard again.
  const own = setInterval(() => (unanswered === 0 || coreReachable.get()) && attempt(), RETRY_MS);
  function confirm({ onAir }: DeskView) {
    // The answer to an earlier press says nothing of a later one.
    if (retries !== own) return;
    clearInterval(own);
    retries = undefined;
    panicUnconfirmed.set(false);
    if (onAir)
      toast({ tone: 'warning', message: 'A post was taken after your panic, and is on air. Panic again to clear it.' });
    else toast({ message: 'Panic confirmed: the core has emptied the outputs.' });
  }
  clearInterval(retries);
  retries = own;
  panicUnconfirmed.set(true);
  attempt();
}
