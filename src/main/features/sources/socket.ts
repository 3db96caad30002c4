import { text } from 'node:stream/consumers';
import { proxyAgentFor } from '../../base/network/connections.ts';
import { PROXY_LOGIN } from '../../base/network/failure.ts';
import { startSlice } from '../../base/pacing.ts';
import type { Fields } from '../../posts/values.ts';
import { Fault } from './fault.ts';
import { parseObject, quote, unreachable } from './request.ts';
import { TIMING } from './timing.ts';

type Send = (message: string) => void;

export interface SocketListener {
  onOpen?(send: Send): void;
  /** Any sign of life. */
  onContact?(): void;
  onMessage(message: string, send: Send): void;
  /** The fault for a refusal that only this service gives. */
  refusal?(body: Fields | undefined): Fault | undefined;
  /** For a service that may be quiet: a message that it will answer. */
  ping?: string;
}

function refusal(service: string, status: number | undefined = 0, body: Fields | undefined): Fault {
  if (status === 407) return unreachable(service, new Error(PROXY_LOGIN));
  const answer = `${service} answered ${status}${quote(body?.message ?? body?.error)}.`;
  if (status === 429 || status >= 500) return new Fault('http', `${answer} Trying again.`);
  return new Fault('blocked', `${answer} Check its address under Sources.`);
}

/** One WebSocket connection. It ends only by throwing, and a listener that throws ends it. */
export async function listenTo(service: string, url: URL, listener: SocketListener, signal: AbortSignal) {
  const { WebSocket } = await import('ws');
  const closed = new AbortController();
  const agent = await proxyAgentFor(url, closed.signal).catch((error: unknown) => {
    throw unreachable(service, error);
  });
  signal.throwIfAborted();
  const socket = new WebSocket(url, { agent, maxPayload: 2 ** 23 });
  const send: Send = (message) => socket.readyState === WebSocket.OPEN && socket.send(message);
  const { promise, reject } = Promise.withResolvers<never>();
  const end = (reason: unknown) => {
    socket.removeAllListeners('message');
    reject(reason);
  };
  const stall = setTimeout(
    () => end(new Fault('network', `${service} has gone silent. Reconnecting.`)),
    TIMING.stallMs,
  );
  const pings = listener.ping ? setInterval(send, TIMING.stallMs / 3, listener.ping) : undefined;
  const onAbort = () => end(signal.reason);
  const onContact = () => {
    stall.refresh();
    listener.onContact?.();
  };
  // Hours of posts can come at once after a restart. Reading them in slices delays no command.
  let isSpent: (() => boolean) | undefined;
  const pace = () => {
    if (isSpent) return isSpent() && socket.pause();
    isSpent = startSlice();
    setImmediate(() => {
      isSpent = undefined;
      socket.resume();
    });
  };
  signal.addEventListener('abort', onAbort);
  socket.on('open', onContact).on('ping', onContact);
  socket.on('open', () => listener.onOpen?.(send));
  socket.on('error', (error) => end(unreachable(service, error)));
  socket.on('close', () => end(new Fault('network', `${service} closed the stream. Reconnecting.`)));
  socket.on('unexpected-response', async (_request, response) => {
    const body = parseObject(await text(response).catch(() => ''));
    end(listener.refusal?.(body) ?? refusal(service, response.statusCode, body));
  });
  socket.on('message', (data) => {
    try {
      pace();
      onContact();
      listener.onMessage(data.toString(), send);
    } catch (error) {
      end(error);
    }
  });
  try {
    return await promise;
  } finally {
    clearTimeout(stall);
    clearInterval(pings);
    signal.removeEventListener('abort', onAbort);
    socket.terminate();
    closed.abort();
  }
}
