import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { unescape } from 'node:querystring';
import { TLSSocket } from 'node:tls';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { Caller } from '../../shared/contract/operation.ts';
import type { Link } from '../../shared/contract/people.ts';
import type { Events } from '../base/events.ts';
import { isSameToken } from '../storage/access.ts';

export type Env = {
  Bindings: HttpBindings;
  /** Looks again each time, since a token can be revoked while a request's body is on its way. */
  Variables: { currentKey(): Key };
};

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

/** Stops other sites' pages: by Origin when they call across sites, and by Host when they rebind a name of their own. */
export function checkHostAndOrigin(isOpenToNetwork: () => boolean): MiddlewareHandler<Env> {
  const ownNames = [hostname().toLowerCase(), `${hostname().toLowerCase()}.local`];
  return (c, next) => {
    const { socket } = c.env.incoming;
    const certificate = socket instanceof TLSSocket ? socket.getX509Certificate() : undefined;
    const url = URL.parse(`${certificate ? 'https' : 'http'}://${c.req.header('Host') ?? ''}`);
    const name = url?.hostname ?? '';
    const isOwn = isIP(name) || ownNames.includes(name) || certificate?.checkHost(name);
    if (!LOOPBACK_NAMES.includes(name) && !(isOpenToNetwork() && isOwn)) {
      throw new HTTPException(403, { message: 'Host: this is not a name of the machine that runs Touchline.' });
    }
    const origin = c.req.header('Origin');
    if (origin !== undefined && origin !== url?.origin) {
      throw new HTTPException(403, { message: 'Origin: pages of other sites may not call Touchline.' });
    }
    return next();
  };
}

/** A token that is no person's, such as the desk's, or a link. */
type Key = string | Link;

const tokenOf = (key: Key) => (typeof key === 'string' ? key : key.token);

/** A bearer token or, for pages and feeds that can set no header, `?token=` on a GET. */
export function requireToken(accepted: () => readonly Key[], events: Events): MiddlewareHandler<Env> {
  return (c, next) => {
    const bearer = c.req.header('Authorization')?.match(/^Bearer +(\S+)$/i)?.[1];
    const given = bearer ?? (['GET', 'HEAD'].includes(c.req.method) ? c.req.query('token') : undefined) ?? '';
    const find = () => accepted().find((key) => isSameToken(given, tokenOf(key)));
    function currentKey() {
      const key = find();
      if (key) return key;
      c.header('WWW-Authenticate', 'Bearer');
      throw new HTTPException(401, { message: 'Authorization: the token is missing or wrong.' });
    }
    currentKey();
    c.set('currentKey', currentKey);
    if (c.req.method === 'GET') {
      // An event stream would otherwise outlive the token that opened it.
      const recheck = () => void (find() || c.env.outgoing.destroy());
      events.on('settings', recheck);
      c.env.outgoing.once('close', () => events.off('settings', recheck));
    }
    return next();
  };
}

export const limitBody = (megabytes: number) =>
  bodyLimit({
    maxSize: megabytes * 2 ** 20,
    onError() {
      throw new HTTPException(413, { message: `body: the limit is ${megabytes} MB.` });
    },
  });

/**
 * A link names its caller. Any other token is a producer's on the routes that accept it, and its caller may give a name
 * in a `Touchline-Desk` header, percent-encoded or plain.
 */
export function callerOf(c: Context<Env>): Caller {
  const key = c.var.currentKey();
  const address = c.env.incoming.socket.remoteAddress ?? '';
  const local = /^(::1$|(::ffff:)?127\.)/.test(address);
  const session = c.req.header('Touchline-Session')?.slice(0, 60);
  // Undo goes by the session, so a link must not be able to give another's.
  if (typeof key !== 'string')
    return { name: key.name, role: key.role, linkId: key.id, session: `${key.id}/${session ?? ''}`, local };
  const name = unescape(c.req.header('Touchline-Desk') ?? '').slice(0, 60);
  return { name: name ? `${name} (${address})` : address, role: 'producer', session, local };
}
