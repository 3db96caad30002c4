import { messageOf } from '../base/errors.ts';
import { restore } from '../features/upkeep/restore.ts';
import { type Connection, connectAndServe } from './connect.ts';

/** As `connectAndServe`. When a desk restores a backup, a new core takes over at the same address. */
export async function serveAcrossRestores(home: string, options: Parameters<typeof connectAndServe>[1]) {
  let current: Promise<Connection>;

  async function start(port?: number) {
    const connection = await connectAndServe(home, { ...options, port });
    connection.core?.services.events.once('restore-requested', (backup) => {
      current = restartOn(backup, connection);
      current.catch((error: unknown) => options.tell(`Touchline could not start again: ${messageOf(error)}`));
    });
    return connection;
  }

  async function restartOn(backup: string, old: Connection) {
    const { port } = old.access;
    let fault: unknown;
    await old.close();
    try {
      restore(home, backup);
    } catch (error) {
      fault = error;
    }
    const next = await start(port);
    next.core?.services.background.report('Nothing was restored', fault);
    return next;
  }

  const { core, access } = await (current = start(options.port));
  return { core, access, close: async () => (await current).close() };
}
