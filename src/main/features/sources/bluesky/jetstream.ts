import { text } from 'node:stream/consumers';
import { startSlice } from '../../../base/pacing.ts';
import { type Fields, fields, string } from '../../../posts/values.ts';
import { Fault } from '../fault.ts';
import { parseObject, quote, unreachable } from '../request.ts';
import { TIMING } from '../timing.ts';

export const POSTS = 'app.bsky.feed.post';
export const PROFILES = 'app.bsky.actor.profile';

/** An event of either version, in one shape. */
export interface JetstreamEvent {
  kind: string | undefined;
  did: string;
  /** When Jetstream saw it. */
  timeMs: number;
  /** Only v2 has one. */
  seq: number | undefined;
  /** The fields of a commit, an account change or an identity change. */
  detail: Fields;
}

export class CursorTooOld extends Fault {}

const isV2 = (address: string) => new URL(address).pathname.startsWith('/xrpc/');

function eventOf(message: Fields): JetstreamEvent {
  const event = fields(message.payload ?? message);
  const kind = string(event.kind) ?? string(event.$type)?.split('#')[1];
  return {
    kind,
    did: string(event.did) ?? '',
    timeMs: typeof event.time_us === 'number' ? event.time_us / 1000 : Date.parse(string(event.time) ?? ''),
    seq: typeof event.seq === 'number' ? event.seq : undefined,
    detail: fields(event[kind ?? ''] ?? event),
  };
}

function refusal(status: number | undefined = 0, body: Fields | undefined): Fault {
  if (body?.error === 'CursorTooOld') return new CursorTooOld('network', 'Jetstream cannot resume from so long ago.');
  const answer = `Jetstream answered ${status}${quote(body?.message ?? body?.error)}.`;
  if (status === 429 || status >= 500) return new Fault('http', `${answer} Trying again.`);
  return new Fault('blocked', `${answer} Check its address under Sources.`);
}

interface Listener {
  onContact(): void;
  onEvent(event: JetstreamEvent): void;
  onGarbage(): void;
}

/** One connection to Jetstream. It ends only by throwing, and a listener that throws ends it. */
export async function listen(address: string, cursor: number | undefined, listener: Listener, signal: AbortSignal) {
  const { WebSocket } = await import('ws');
  signal.throwIfAborted();
  const url = new URL(address);
  for (const name of [POSTS, PROFILES])
    url.searchParams.append(isV2(address) ? 'collections' : 'wantedCollections', name);
  if (cursor !== undefined) url.searchParams.set('cursor', String(cursor));

  const socket = new WebSocket(url, { maxPayload: 2 ** 23 });
  const { promise, reject } = Promise.withResolvers<never>();
  const end = (reason: unknown) => {
    socket.removeAllListeners('message');
    reject(reason);
  };
  const stall = setTimeout(() => end(new Fault('network', 'Jetstream has gone silent. Reconnecting.')), TIMING.stallMs);
  const onAbort = () => end(signal.reason);
  const onContact = () => {
    stall.refresh();
    listener.onContact();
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
  socket.on('error', (error) => end(unreachable('Jetstream', error)));
  socket.on('close', () => end(new Fault('network', 'Jetstream closed the stream. Reconnecting.')));
  socket.on('unexpected-response', async (_request, response) =>
    end(refusal(response.statusCode, parseObject(await text(response).catch(() => '')))),
  );
  socket.on('message', (data) => {
    try {
      pace();
      onContact();
      const message = parseObject(data.toString());
      if (message?.$type === 'error')
        throw new Fault('network', `Jetstream ended the stream${quote(message.error)}. Reconnecting.`);
      if (message) listener.onEvent(eventOf(message));
      else listener.onGarbage();
    } catch (error) {
      end(error);
    }
  });
  try {
    return await promise;
  } finally {
    clearTimeout(stall);
    signal.removeEventListener('abort', onAbort);
    socket.terminate();
  }
}
