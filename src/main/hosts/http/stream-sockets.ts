import { type IncomingMessage, STATUS_CODES, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Hono } from 'hono';
import { WebSocketServer } from 'ws';
import type { Env } from '../../features/guards.ts';

const DATA = /^data: ([^\n]*)/gm;

export const wantsSocket = ({ method, headers }: IncomingMessage) =>
  method === 'GET' && headers.upgrade?.toLowerCase() === 'websocket';

/**
 * Offers every event stream as a WebSocket too, at the same address and behind the same guards. A browser has six HTTP
 * connections to a host for all its pages, and an event stream would keep one from the commands. A socket takes none.
 */
export function streamSockets(app: Hono<Env>) {
  // A page only listens.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });

  async function relay(incoming: IncomingMessage, socket: Socket, head: Buffer) {
    const outgoing = new ServerResponse(incoming);
    outgoing.assignSocket(socket);
    const request = new Request(`http://localhost${incoming.url}`, {
      headers: incoming.headers as Record<string, string>,
    });
    const response = await app.fetch(request, { incoming, outgoing });
    if (socket.destroyed || response.headers.get('Content-Type') !== 'text/event-stream') {
      const status = response.ok ? 400 : response.status;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
      return response.body?.cancel();
    }
    const events = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    socket.once('close', () => void events.cancel().catch(() => {}));
    sockets.handleUpgrade(incoming, socket, head, async (page) => {
      page.on('error', () => page.terminate());
      // Hono writes each event as one chunk.
      for (let event; !(event = await events.read()).done;)
        for (const [, data] of event.value.matchAll(DATA)) page.send(data!);
      page.close();
    });
  }

  return {
    onUpgrade(incoming: IncomingMessage, socket: Socket, head: Buffer) {
      const drop = () => socket.destroy();
      socket.on('error', drop);
      relay(incoming, socket, head).catch(drop);
    },
    closeAll: () => sockets.clients.forEach((page) => page.terminate()),
  };
}
