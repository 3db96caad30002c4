import { setTimeout } from 'node:timers/promises';
import type { Call } from '../../shared/contract/index.ts';
import { Core } from '../app/core.ts';
import type { Keychain } from '../live/services.ts';
import { Access } from '../storage/access.ts';
import { lockFolder } from '../storage/folder-lock.ts';
import { coreClient } from './http/core-client.ts';

const RETRY_MS = 250;

/** The one core of a data folder: this process's own, or one that is already running. */
export interface Connection {
  /** Absent where another process runs it. */
  core?: Core;
  call: Call;
  access: Access;
  close(): Promise<void>;
}

interface HostOptions {
  /** Tells the user of a wait, or of a port that was not free. */
  tell(message: string): void;
  keychain?: Keychain;
  port?: number;
}

export async function connect(home: string, { tell, keychain }: HostOptions): Promise<Connection> {
  for (let tries = 0; ; tries++) {
    const unlock = lockFolder(home);
    if (unlock) return ownCore(home, unlock, keychain);
    const running = await runningCore(home);
    if (running) return running;
    // The folder's owner is still starting, or is an import that serves nobody.
    if (tries === 4) tell('Waiting for another Touchline to finish with the data folder…');
    await setTimeout(RETRY_MS);
  }
}

/** As `connect`, but the core also serves HTTP and runs its sources and outputs. */
export async function connectAndServe(home: string, options: HostOptions) {
  const connection = await connect(home, options);
  const { core } = connection;
  if (!core) return connection;
  try {
    const [{ listen }, { addDemoOnce }] = await Promise.all([
      import('./http/listen.ts'),
      import('../app/first-start.ts'),
    ]);
    await addDemoOnce(core.services);
    const stopListening = await listen(core, options);
    for (const feature of core.features) feature.start?.();
    void core.services.engine.encoder().catch(() => {});
    return { ...connection, close: () => connection.close().finally(stopListening) };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

function ownCore(home: string, unlock: () => void, keychain?: Keychain): Connection {
  try {
    const core = new Core(home, keychain);
    return { core, call: core.call, access: core.services.access, close: () => core.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

export async function runningCore(home: string): Promise<Connection | undefined> {
  if (!Access.exists(home)) return undefined;
  const access = new Access(home);
  if (!access.port) return undefined;
  const call = coreClient(access);
  return call('settings', {}).then(
    () => ({ call, access, close: async () => {} }),
    () => undefined,
  );
}
