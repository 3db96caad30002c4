// Every connection to the outside goes through here. The libraries load on first use: most commands make none.
import type { Agent } from 'node:http';
import tls from 'node:tls';
import { proxyFor } from './proxy.ts';

let trustsSystem = false;

/** A company that inspects its traffic puts its own authority in the system's store, which Node does not read. */
export function trustSystemCertificates() {
  if (trustsSystem) return;
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]);
  trustsSystem = true;
}

/** Readies a connection to an address, and gives the proxy that it must go through, if any. */
export function routeTo(address: string | URL) {
  if (/^(https|wss):/.test(String(address))) trustSystemCertificates();
  return proxyFor(address);
}

/** Makes this process's `fetch` go by `routeTo`, for our libraries' downloads too. */
export function routeFetch() {
  const direct = globalThis.fetch;
  globalThis.fetch = async (input, init) => {
    const { dispatcher } = await import('./dispatcher.ts');
    return direct(input, { ...init, dispatcher } as RequestInit);
  };
}

/** For `ws` and `node:http`. There is none where the way is direct. `signal` ends a wait for the proxy. */
export async function proxyAgentFor(address: string | URL, signal: AbortSignal): Promise<Agent | undefined> {
  const proxy = await routeTo(address);
  if (!proxy) return undefined;
  const { ProxyAgent } = await import('proxy-agent');
  const options = { getProxyForUrl: () => proxy, signal };
  return new ProxyAgent(options);
}
