import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { Core } from '../../app/core.ts';
import { ForbiddenError, InputError, NotFoundError, RefusedError, TooLargeError } from '../../base/errors.ts';
import { appRoot } from '../../base/paths.ts';
import { type Env, checkHostAndOrigin, requireToken } from '../../features/guards.ts';
import { api } from './api.ts';
import { checkRole } from './check-role.ts';
import { errorResponse } from './error-page.ts';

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
  const people = () => [access.token, ...access.links];
  const asDesk = requireToken(people, events);
  const asSender = requireToken(() => [access.postsToken, ...people()], events);
  const asOutput = requireToken(() => [access.outputToken, ...people()], events);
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
  app.use('/output/*', asOutput, checkRole);
  for (const { outputs } of core.features) if (outputs) app.route('/output', outputs);
  for (const { feed } of core.features) if (feed) app.route('/feed', feed);
  app.use((c, next) => (c.req.path === '/v1/posts' ? asSender : asDesk)(c, next), checkRole);
  app.get('/', serveStatic({ root: PAGES, path: 'index.html' }));
  app.route('/v1', api(core));
  app.notFound((c) => c.json({ error: `There is nothing at ${c.req.path}.` }, 404));
  app.onError((error, c) => errorResponse(c, error.message, statusOf(error)));
  return app;
}

function statusOf(error: Error) {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof ForbiddenError) return 403;
  if (error instanceof NotFoundError) return 404;
  if (error instanceof RefusedError) return 409;
  if (error instanceof TooLargeError) return 413;
  return error instanceof InputError ? 400 : 500;
}
