import { once } from 'node:events';
import { type Server, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { Core } from '../../app/core.ts';
import { InputError, NotFoundError, RefusedError, TooLargeError, messageOf } from '../../base/errors.ts';
import { appRoot } from '../../base/paths.ts';
import { type Env, checkHostAndOrigin, requireToken } from '../../features/guards.ts';
import { api } from './api.ts';
import { errorResponse } from './error-page.ts';
import { streamSockets, wantsSocket } from './stream-sockets.ts';

/** Where the build puts the console's and the overlay's pages. */
const PAGES = join(appRoot, 'out/renderer');

const SELF = ["'self'"];
const contentSecurityPolicy = {
  defaultSrc: SELF,
  imgSrc: [...SELF, 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
};

const unframed = secureHeaders({
  contentSecurityPolicy: { ...contentSecurityPolicy, frameAncestors: SELF },
  strictTransportSecurity: false,
});
/** The viewers' feed sits in a frame on the broadcaster's site, and the overlay in one in OBS or an OGraf renderer. */
const EMBEDDED = /^\/(feed|output\/overlay$)/;
const embeddable = secureHeaders({
  contentSecurityPolicy,
  strictTransportSecurity: false,
  xFrameOptions: false,
  crossOriginResourcePolicy: false,
});

export function routes(core: Core) {
  const { access, settings, events } = core.services;
  const asDesk = requireToken(() => [access.token], events);
  const asSender = requireToken(() => [access.postsToken, access.token], events);
  const app = new Hono<Env>();
  app.use((c, next) => (EMBEDDED.test(c.req.path) ? embeddable : unframed)(c, next));
  app.use(checkHostAndOrigin(() => settings.value.openToNetwork));
  // Scripts, styles and fonts: the same for every user, and loaded by pages that can add no token.
  for (const base of ['', '/output', '/feed']) {
    app.get(`${base}/assets/*`, serveStatic({ root: PAGES, rewriteRequestPath: (path) => path.slice(base.length) }));
  }
  app.use(async (c, next) => {
    c.header('Cache-Control', 'no-store');
    await next();
  });
  app.use(
    '/output/*',
    requireToken(() => [access.outputToken, access.token], events),
  );
  for (const { outputs } of core.features) if (outputs) app.route('/output', outputs);
  for (const { feed } of core.features) if (feed) app.route('/feed', feed);
  app.use((c, next) => (c.req.path === '/v1/posts' ? asSender : asDesk)(c, next));
  app.get('/', serveStatic({ root: PAGES, path: 'index.html' }));
  app.route('/v1', api(core));
  app.notFound((c) => c.json({ error: `There is nothing at ${c.req.path}.` }, 404));
  app.onError((error, c) => errorResponse(c, error.message, statusOf(error)));
  return app;
}

function statusOf(error: Error) {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof NotFoundError) return 404;
  if (error instanceof RefusedError) return 409;
  if (error instanceof TooLargeError) return 413;
  return error instanceof InputError ? 400 : 500;
}

/** Serves the core on loopback, or on every interface while the settings say so. Returns the way to stop. */
export async function listen(core: Core, { port, tell }: { port?: number; tell(message: string): void }) {
  const { access, settings, events, background } = core.services;
  const app = routes(core);
  const sockets = streamSockets(app);
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const wantedHost = () => (settings.value.openToNetwork ? '0.0.0.0' : '127.0.0.1');
  const server = createServer({ shouldUpgradeCallback: wantsSocket }, listener).on('upgrade', sockets.onUpgrade);
  const closeConnections = () => {
    server.closeAllConnections();
    sockets.closeAll();
  };
  try {
    await bind(server, port ?? access.preferredPort, wantedHost());
    // Asking for any free port does not displace the one that outputs have been given.
    const isKept = port === 0 && access.port !== undefined;
    access.update({ port: addressOf(server).port, ...(!isKept && { preferredPort: addressOf(server).port }) });
  } catch (error) {
    if (port !== undefined) throw new Error(`Port ${port} cannot be used: ${messageOf(error)}`, { cause: error });
    await bind(server, 0, wantedHost());
    access.update({ port: addressOf(server).port });
    tell(`Port ${access.preferredPort} is in use, so outputs and control surfaces need port ${access.port} this time.`);
  }

  let host = wantedHost();
  const followSettings = background.job('Listening', async () => {
    if (host === wantedHost() && server.listening) return false;
    server.close();
    // Closing the door also puts out whoever came in by it.
    if (host !== '127.0.0.1') closeConnections();
    await bind(server, access.port!, (host = wantedHost()));
    return true;
  });
  events.on('settings', () => void followSettings());

  return () => {
    server.close();
    closeConnections();
  };
}

const addressOf = (server: Server) => server.address() as AddressInfo;
const bind = (server: Server, port: number, host: string) => once(server.listen(port, host), 'listening');
