import type { Bridge, Call } from '../../shared/contract/index.ts';
import type { Topic } from '../../shared/contract/operation.ts';
import { httpClient } from '../../shared/http-client.ts';

declare global {
  interface Window {
    touchline?: Bridge;
  }
}

interface Connection {
  call: Call;
  /** Where the core can read a file that the user dropped or chose. */
  pathOf(file: File): Promise<string>;
  listen(onChange: (topic: Topic) => void, onReach: (reachable: boolean) => void): void;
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
    listen: (onChange) => void bridge.onChange(onChange),
  };
}

/** Each tab is a desk of its own, and stays the same desk after a reload. */
function tabSession(): string {
  const session = sessionStorage.getItem('session') ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
  sessionStorage.setItem('session', session);
  return session;
}

function overHttp(token: string, desk?: string): Connection {
  const request = httpClient(location.origin, token, { desk, session: tabSession() });
  return {
    call: (name, input) =>
      request(name, input).catch((error: unknown) => {
        // `fetch` fails with a TypeError when nothing answers.
        throw error instanceof TypeError ? new Error('The core cannot be reached.') : error;
      }),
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
    listen: function connect(onChange, onReach) {
      const events = new EventSource(`/v1/events?${new URLSearchParams({ token })}`);
      events.onopen = () => onReach(true);
      events.onmessage = ({ data }) => onChange(data);
      // EventSource gives up for good after some failures, so every retry is made here.
      events.onerror = () => {
        events.close();
        onReach(false);
        setTimeout(connect, RECONNECT_MS, onChange, onReach);
      };
    },
  };
}

const { token: pageToken = '', desk: deskName } = Object.fromEntries(new URLSearchParams(location.search));

export const { call, pathOf, listen } = window.touchline ? overBridge(window.touchline) : overHttp(pageToken, deskName);

/** Has the browser save what a route streams, which may be too large to hold in the page. */
export function download(route: string, fields: object) {
  const given = Object.entries({ ...fields, token: pageToken }).filter(([, value]) => value !== undefined);
  const link = Object.assign(document.createElement('a'), {
    href: `/v1/${route}?${new URLSearchParams(given)}`,
    download: '',
  });
  link.click();
}
