import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { isOpenToHttp } from '../../../shared/contract/settings.ts';
import type { Core } from '../../app/core.ts';
import { messageOf } from '../../base/errors.ts';
import { loadCertificate } from './certificate.ts';
import { routes } from './server.ts';
import { streamSockets, wantsSocket } from './stream-sockets.ts';

const [LOOPBACK, EVERYWHERE] = ['127.0.0.1', '0.0.0.0'];

type App = ReturnType<typeof routes>;
type Options = { port?: number; tell(message: string): void };

/** Serves HTTP and, while the settings open it to the network, HTTPS on a second port. Returns the way to stop. */
export async function listen(core: Core, options: Options) {
  const app = routes(core);
  const stops = [await listenPlain(core, app, options), await listenSecure(core, app)];
  return () => stops.forEach((stop) => stop());
}

function serve(app: App, server: http.Server) {
  const sockets = streamSockets(app);
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  server.on('upgrade', sockets.onUpgrade);
  return {
    /** Gives the port that it got. */
    async bind(port: number, host: string) {
      await once(server.listen(port, host), 'listening');
      return (server.address() as AddressInfo).port;
    },
    /** Also puts out whoever is connected. */
    stop() {
      server.close();
      server.closeAllConnections();
      sockets.closeAll();
    },
  };
}

async function listenPlain(core: Core, app: App, { port, tell }: Options) {
  const { access, settings, events, background } = core.services;
  const server = http.createServer({ shouldUpgradeCallback: wantsSocket });
  const { bind, stop } = serve(app, server);
  const wantedHost = () => (isOpenToHttp(settings.value) ? EVERYWHERE : LOOPBACK);
  let host = wantedHost();
  try {
    const bound = await bind(port ?? access.preferredPort, host);
    // Asking for any free port does not displace the one that outputs have been given.
    const isKept = port === 0 && access.port !== undefined;
    access.update({ port: bound, ...(!isKept && { preferredPort: bound }) });
  } catch (error) {
    if (port !== undefined) throw new Error(`Port ${port} cannot be used: ${messageOf(error)}`, { cause: error });
    access.update({ port: await bind(0, host) });
    tell(`Port ${access.preferredPort} is in use, so outputs and control surfaces need port ${access.port} this time.`);
  }

  const followSettings = background.job('Listening', async () => {
    if (host === wantedHost() && server.listening) return false;
    if (host === LOOPBACK) server.close();
    else stop();
    await bind(access.port!, (host = wantedHost()));
    return true;
  });
  events.on('settings', () => void followSettings());
  return stop;
}

async function listenSecure(core: Core, app: App) {
  const { home, access, settings, events, background } = core.services;
  const server = https.createServer({ shouldUpgradeCallback: wantsSocket });
  const { bind, stop } = serve(app, server);

  async function open() {
    const { cert, key, fingerprint } = await loadCertificate(home);
    background.signal.throwIfAborted();
    server.setSecureContext({ cert, key });
    const port = await bind(access.preferredSecurePort ?? access.port! + 1, EVERYWHERE).catch(() =>
      bind(0, EVERYWHERE),
    );
    access.secure = { port, fingerprint };
    if (!access.preferredSecurePort) access.update({ preferredSecurePort: port });
  }

  const followSettings = background.job('HTTPS', async () => {
    if (settings.value.openToNetwork === server.listening) return false;
    access.secure = undefined;
    if (server.listening) stop();
    else await open();
    events.notify('settings');
    return true;
  });
  events.on('settings', () => void followSettings());
  // The console shows a failure, and HTTP goes on.
  if (settings.value.openToNetwork) await followSettings().catch(() => {});
  return stop;
}
