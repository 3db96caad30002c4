import { FEED_HEARTBEAT_MS, type FeedSlate } from '../../shared/viewer-feed.ts';
import { followStream } from '../overlay/follow-stream.ts';

const RECONNECT_MS = 2000;
const VIEWER_KEY = 'touchline-viewer';

const given = new URLSearchParams(location.search);
const token = given.get('token') ?? '';

/** A random id that this browser keeps. A frame that may store nothing gets a new one on each visit. */
function ownViewerId(): string {
  const fresh = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('');
  try {
    return (localStorage[VIEWER_KEY] ??= fresh);
  } catch {
    return fresh;
  }
}

const viewer = given.get('viewer') || ownViewerId();

export const urlOf = (path: string, fields = {}) => `${path}?${new URLSearchParams({ token, ...fields })}`;

async function ask(url: string, request?: RequestInit) {
  const response = await fetch(url, request);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const fetchSlate = async (after?: number): Promise<FeedSlate> =>
  (
    await ask(
      urlOf('slate', { viewer, ...(after && { after }), ...(given.has('size') && { size: given.get('size') }) }),
    )
  ).json();

export const like = (matchId: number, postId: string) =>
  ask('engagements', {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ matchId, viewer, postId, kind: 'like' }),
  });

/** Hears which posts may be shown. Out of touch with the desk, that is none. */
export function followShowing(onIds: (ids: string[]) => void) {
  followStream(urlOf('showing'), {
    stallMs: 2 * FEED_HEARTBEAT_MS,
    retryMs: RECONNECT_MS * (1 + Math.random()),
    onMessage: (data) => onIds(JSON.parse(data)),
    onLost: () => onIds([]),
  });
}
