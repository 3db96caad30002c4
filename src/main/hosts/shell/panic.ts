import { globalShortcut } from 'electron';
import { startPress } from '../../../shared/panic-press.ts';
import { SYSTEM_PANIC_KEY } from '../../../shared/system-panic-key.ts';
import type { Connection } from '../connect.ts';

const RETRY_MS = 500;
let retry: NodeJS.Timeout | undefined;

/** Straight to the core, so that it also works over a file dialog, or if the console's page has hung. */
export function panic(connection: Connection, press = startPress()) {
  connection.call('desk/panic', press()).catch(() => {
    clearTimeout(retry);
    retry = setTimeout(panic, RETRY_MS, connection, press);
  });
}

export function registerPanicKey(connection: Connection, tell: (message: string) => void) {
  if (!globalShortcut.register(SYSTEM_PANIC_KEY, () => panic(connection)))
    tell(`The system-wide panic key, ${SYSTEM_PANIC_KEY}, is not available: another program may have it.`);
}
