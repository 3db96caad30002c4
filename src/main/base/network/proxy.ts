import { getProxyForUrl } from 'proxy-from-env';

/** Where models are downloaded from. */
export const HUB = 'https://huggingface.co';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const PAC_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' };

/** Answers as a PAC script does: "PROXY host:8080; DIRECT". */
type SystemProxy = (url: string) => string | Promise<string>;

/** A child process cannot ask the system, and goes only to the hub, so it inherits the answer for that. */
let systemProxy: SystemProxy = () => process.env.TOUCHLINE_HUB_PROXY ?? 'DIRECT';

export async function followSystemProxy(ask: SystemProxy) {
  systemProxy = ask;
  process.env.TOUCHLINE_HUB_PROXY = await ask(HUB);
}

/** A socket goes the way of the request that opens it. */
export const webOrigin = (address: string | URL) => new URL(address).origin.replace(/^ws/, 'http');

const variable = (name: string) => process.env[name] || process.env[name.toUpperCase()];

/** The proxy that the environment names for an address, or else the system's. This machine is always reached directly. */
export async function proxyFor(address: string | URL): Promise<string | undefined> {
  const { origin, protocol, hostname } = new URL(webOrigin(address));
  if (LOOPBACK.test(hostname)) return undefined;
  const named = variable(`${protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  if (named) {
    if (!getProxyForUrl(origin)) return undefined;
    // As in curl, a bare host speaks plain HTTP.
    const proxy = named.includes('://') ? named : `http://${named}`;
    if (!URL.canParse(proxy)) throw new Error('the proxy that the environment names is not an address');
    return proxy;
  }
  const [kind = '', host] = (await systemProxy(origin)).split(/[\s;]+/);
  return PAC_SCHEMES[kind] && `${PAC_SCHEMES[kind]}://${host}`;
}
