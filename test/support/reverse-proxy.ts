import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

/** Serves `listener` on loopback until the test ends, and gives its origin. */
export async function serve(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), server.closeAllConnections()));
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * A reverse proxy as docs/audience.md describes: it passes what is under `from` to `upstream`, sets Host and drops
 * Origin. Like many, it passes no WebSocket. While `isDown` it cuts each request.
 */
export async function startProxy(upstream, from = '/') {
  const proxy = { isDown: false };
  proxy.origin = await serve((incoming, outgoing) => {
    if (proxy.isDown) return incoming.socket.destroy();
    if (!incoming.url.startsWith(from)) return outgoing.writeHead(404).end();
    const { origin: _origin, upgrade: _upgrade, connection: _connection, ...headers } = incoming.headers;
    const url = `${upstream}/${incoming.url.slice(from.length)}`;
    const onward = request(url, { method: incoming.method, headers: { ...headers, host: '127.0.0.1' } }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    onward.on('error', () => outgoing.destroy());
    incoming.pipe(onward);
  });
  return proxy;
}
