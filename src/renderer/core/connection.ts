import { SILENCE_MS } from '../../shared/air-layout.ts';
import { consoleMessage } from '../../shared/console-message.ts';
import { type Bridge, type Call, type OperationName, contract } from '../../shared/contract/index.ts';
import type { CoreEvent } from '../../shared/contract/operation.ts';
import { type Send, httpClient } from '../../shared/http-client.ts';
import { followStream } from '../overlay/follow-stream.ts';
import { createStore } from '../ui/store.ts';

declare global {
  interface Window {
    touchline?: Bridge;
  }
}

interface Connection {
  call: Call;
  /** Where the core can read a file that the user dropped or chose. */
  pathOf(file: File): Promise<string>;
  listen(onEvent: (event: CoreEvent) => void, onLost: () => void): void;
}

const RECONNECT_MS = 1000;

function overBridge(bridge: Bridge): Connection {
  return {
    async call(name, input) {
      const reply = await bridge.call(name, input);
      if (!reply.ok) throw new Error(reply.error);
      return reply.output as never;
    },
    pathOf: async (file) => bridge.pathOf(file),
    listen: (onEvent) => void bridge.onChange(onEvent),
  };
}

/** Each tab is a desk of its own, and stays the same desk after a reload. */
function tabSession(): string {
  const session = sessionStorage.getItem('session') ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
  sessionStorage.setItem('session', session);
  return session;
}

/** True once the core has said that this page's token no longer works. */
export const tokenRefused = createStore(false);

function refuse(message: string, status: number) {
  if (status === 401) tokenRefused.set(true);
  return new Error(message);
}

const isRepeatable = (name: OperationName) => name === 'desk/panic' || contract[name].kind === 'query';

function overHttp(token: string, desk?: string): Connection {
  const session = tabSession();
  // Requests that were lost with the network would keep the browser's few connections from those that replace them.
  let repeatable = new AbortController();
  let wasLost = false;
  const callWith =
    (credentials: RequestCredentials): Call =>
    (name, input) => {
      const signal = isRepeatable(name) ? repeatable.signal : undefined;
      const send: Send = (url, request) => fetch(url, { ...request, signal, credentials });
      return httpClient(location.origin, token, { desk, session, send, refuse })(name, input).catch(
        (error: unknown) => {
          // `fetch` fails with a TypeError when nothing answers.
          throw error instanceof TypeError || signal?.aborted ? new Error('The core cannot be reached.') : error;
        },
      );
    };
  const [usual, apart] = [callWith('same-origin'), callWith('omit')];
  return {
    // A browser keeps other connections for requests without cookies, so slow queries cannot hold up a panic sent so.
    // It goes the usual way too, for a proxy that wants its cookie.
    call: (name, input) =>
      name === 'desk/panic' ? Promise.any([apart(name, input), usual(name, input)]) : usual(name, input),
    async pathOf(file) {
      const response = await fetch(`/v1/uploads?${new URLSearchParams({ name: file.name })}`, {
        method: 'POST',
        headers: { Authorization: `Bearer ${token}` },
        body: file,
      });
      const body = await response.json();
      if (!response.ok) throw new Error(body.error);
      return body.path;
    },
    listen: (onEvent, onLost) =>
      followStream(`/v1/events?${new URLSearchParams({ token, heartbeat: '1' })}`, {
        stallMs: 2 * SILENCE_MS,
        retryMs: RECONNECT_MS,
        onMessage(event) {
          if (wasLost) {
            repeatable.abort();
            repeatable = new AbortController();
            wasLost = false;
          }
          onEvent(event as CoreEvent);
        },
        onLost() {
          wasLost = true;
          onLost();
        },
      }),
  };
}

const address = new URLSearchParams(location.search);
export const pageToken = address.get('token') ?? '';
export const deskName = address.get('desk') ?? undefined;

const connection = window.touchline ? overBridge(window.touchline) : overHttp(pageToken, deskName);
export const { pathOf, listen } = connection;

export const call: Call = (name, input) =>
  connection.call(name, input).catch((cause: Error) => {
    throw new Error(consoleMessage(name, cause.message), { cause });
  });

/** Has the browser save what a route streams, which may be too large to hold in the page. */
export function download(path: string, fields: object) {
  const given = Object.entries({ ...fields, token: pageToken }).filter(([, value]) => value !== undefined);
  const link = Object.assign(document.createElement('a'), {
    href: `${path}?${new URLSearchParams(given)}`,
    download: '',
  });
  link.click();
}
