import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { routeTo } from './connections.ts';

const direct = new Agent();
const proxies = new Map<string, Dispatcher>();

async function dispatcherFor(origin: string | URL) {
  const proxy = await routeTo(origin);
  if (!proxy) return direct;
  if (!proxies.has(proxy)) proxies.set(proxy, new ProxyAgent(proxy));
  return proxies.get(proxy)!;
}

/** Chooses the way for each request, since a redirect may lead to a host that has another. */
export const dispatcher = direct.compose(() => (request, handler) => {
  dispatcherFor(request.origin!)
    .then((chosen) => chosen.dispatch(request, handler))
    .catch((error: Error) => handler.onResponseError?.(undefined as never, error));
  return true;
});
