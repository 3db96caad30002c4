import { powerSaveBlocker } from 'electron';
import type { Connection } from '../connect.ts';

const CHECK_MS = 2000;

/** A display that sleeps or locks takes the output window and the panic key with it. */
export function stayAwakeWhileLive({ call }: Connection) {
  let blocker: number | undefined;
  const follow = ({ mode }: { mode: string }) => {
    if (mode === 'live') blocker ??= powerSaveBlocker.start('prevent-display-sleep');
    else if (blocker !== undefined) blocker = void powerSaveBlocker.stop(blocker);
  };
  // Asked, not heard, since another process may run the core.
  setInterval(() => call('desk/tally', {}).then(follow, () => {}), CHECK_MS).unref();
}
