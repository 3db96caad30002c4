import { type Fields, fields, string } from '../../../posts/values.ts';
import { Fault } from '../fault.ts';
import { parseObject, quote } from '../request.ts';
import { listenTo } from '../socket.ts';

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

const refusal = (body: Fields | undefined) =>
  body?.error === 'CursorTooOld' ? new CursorTooOld('network', 'Jetstream cannot resume from so long ago.') : undefined;

interface Listener {
  onContact(): void;
  onEvent(event: JetstreamEvent): void;
  onGarbage(): void;
}

/** One connection to Jetstream. It ends only by throwing, and a listener that throws ends it. */
export function listen(address: string, cursor: number | undefined, listener: Listener, signal: AbortSignal) {
  const url = new URL(address);
  for (const name of [POSTS, PROFILES])
    url.searchParams.append(isV2(address) ? 'collections' : 'wantedCollections', name);
  if (cursor !== undefined) url.searchParams.set('cursor', String(cursor));

  function onMessage(text: string) {
    const message = parseObject(text);
    if (message?.$type === 'error')
      throw new Fault('network', `Jetstream ended the stream${quote(message.error)}. Reconnecting.`);
    if (message) listener.onEvent(eventOf(message));
    else listener.onGarbage();
  }
  return listenTo('Jetstream', url, { onContact: listener.onContact, onMessage, refusal }, signal);
}
