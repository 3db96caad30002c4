import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

function reply(response, { status = 200, body, headers }) {
  const isText = typeof body === 'string';
  response.writeHead(status, { 'Content-Type': isText ? 'text/html' : 'application/json', ...headers });
  response.end(isText ? body : JSON.stringify(body));
}

/**
 * What the servers that stand in for the outside services share: a port on loopback, a log of requests, and
 * faults to order. `answer` returns a reply, or nothing if it has taken over the response.
 */
export async function startSourceServer(answer) {
  const requests = [];
  const faults = new Map();
  const sockets = new Set();

  /** Logs a request, and gives the fault that was ordered for its path, if one is left. */
  function admit(request) {
    const url = new URL(request.url, 'http://127.0.0.1');
    const entry = { method: request.method, path: url.pathname, query: url.searchParams, headers: request.headers };
    requests.push(entry);
    const fault = faults.get(url.pathname);
    return { entry, fault: fault && fault.times-- > 0 ? fault : undefined };
  }

  const http = createServer(async (request, response) => {
    const { entry, fault } = admit(request);
    const body = await text(request).catch(() => '');
    const isText = request.headers['content-type'] === 'text/plain';
    const answered = fault ?? (await answer({ ...entry, body: isText ? body : body && JSON.parse(body) }, response));
    if (answered) reply(response, answered);
  });
  http.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const { port } = http.address();

  const reset = () => sockets.forEach((socket) => socket.resetAndDestroy());
  const refuse = () => (http.close(), reset());
  onTestFinished(refuse);
  return {
    http,
    admit,
    url: `http://127.0.0.1:${port}`,
    requests,
    requestsTo: (path) => requests.filter((request) => request.path === path),
    /** Answers a path with this reply, until `mend` or for a number of times. */
    fail: (path, fault, times = Infinity) => void faults.set(path, { ...fault, times }),
    mend: () => faults.clear(),
    /** Cuts every connection with a TCP reset. */
    reset,
    /** Stops listening, until `accept`. */
    refuse,
    accept: () => once(http.listen(port, '127.0.0.1'), 'listening'),
  };
}
