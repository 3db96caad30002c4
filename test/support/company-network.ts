import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { createProxy } from 'proxy';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { tempFolder } from './files.ts';

const HOSTS = ['feed.test', 'pictures.test', 'intranet.test', 'unlisted.test'];

/** A private authority, and the certificate that it has signed for the test hosts. */
export function privateAuthority() {
  const cwd = tempFolder();
  const request = (name, ...options) => {
    const key = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' ');
    const files = ['-subj', `/CN=${name}`, '-keyout', `${name}.key`, '-out', `${name}.pem`];
    execFileSync('openssl', [...key, ...files, ...options], { cwd, stdio: 'pipe' });
  };
  request('authority');
  const names = `subjectAltName=${HOSTS.map((host) => `DNS:${host}`).join()}`;
  request('site', '-CA', 'authority.pem', '-CAkey', 'authority.key', '-addext', names);
  const read = (name) => readFileSync(join(cwd, name));
  return { store: join(cwd, 'authority.pem'), cert: read('site.pem'), key: read('site.key') };
}

async function listenOnLoopback(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), sockets.forEach((socket) => socket.destroy())));
  return `127.0.0.1:${server.address().port}`;
}

/** A real proxy. It leads the test hosts to one server on loopback, and answers 407 for any other, or a wrong `login`. */
export async function startCompanyNetwork(authority, { login, answer = (_, response) => response.end('{}') } = {}) {
  const site = createServer(authority, answer);
  const sockets = new WebSocketServer({ server: site });
  const siteAddress = await listenOnLoopback(site);
  const tunnels = [];
  const proxy = createProxy();
  proxy.authenticate = (request) => {
    const [host] = request.url.split(':');
    if (request.method !== 'CONNECT' || !HOSTS.includes(host)) return false;
    if (login && request.headers['proxy-authorization'] !== `Basic ${btoa(login)}`) return false;
    tunnels.push(host);
    request.url = siteAddress;
    return true;
  };
  const address = await listenOnLoopback(proxy);
  const url = `http://${login ? `${login}@` : ''}${address}`;
  // OpenSSL takes SSL_CERT_FILE for the system's store.
  const env = { https_proxy: url, http_proxy: url, no_proxy: 'nothing.test', SSL_CERT_FILE: authority.store };
  return { address, env, tunnels, sockets };
}
