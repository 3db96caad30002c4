import { lookup } from 'node:dns';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { type LookupFunction, isIP } from 'node:net';
import { promisify } from 'node:util';
import { imageSize } from 'image-size';
import { proxyAgentFor } from '../../../base/network/connections.ts';
import { isPublicAddress } from './public-address.ts';

const LIMITS = { megabytes: 5, megapixels: 25, seconds: 4, redirects: 3 };
const SOURCES_HOSTS = /^((pbs|abs)\.twimg\.com|(cdn|video)\.bsky\.app|yt\d\.ggpht\.com|static-cdn\.jtvnw\.net)$/;
const NOT_PUBLIC = 'its address is not public';
const NOT_STILL = 'it is not a still JPEG, PNG or WebP';

export interface Picture {
  type: string;
  bytes: Buffer;
}

/** Checks the addresses that the socket will use, which prevents DNS rebinding. */
const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, { ...options, all: true }, (error, found) => {
    if (error) return done(error, '');
    if (!found.every(({ address }) => isPublicAddress(address))) return done(new Error(NOT_PUBLIC), '');
    return options.all ? done(null, found) : done(null, found[0]!.address, found[0]!.family);
  });

/**
 * A proxy looks the name up again, and may get another address. Over HTTPS that does no harm, since only the name's own
 * server has its certificate. Many networks with a proxy look up no outside name, so the sources' own hosts need no check.
 */
async function checkForProxy({ protocol, hostname }: URL) {
  if (SOURCES_HOSTS.test(hostname)) return;
  if (protocol !== 'https:') throw new Error('through a proxy, its address must be https');
  await promisify(publicLookup)(hostname, {}).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code ? new Error(`${hostname} cannot be looked up here: allow it in Settings`, { cause }) : cause;
  });
}

async function request(url: URL, allowedHosts: readonly string[], signal: AbortSignal): Promise<IncomingMessage> {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') throw new Error('it is not a web address');
  const isAllowed = allowedHosts.includes(url.host) || allowedHosts.includes(url.hostname);
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  if (!isAllowed && isIP(literal) && !isPublicAddress(literal)) throw new Error(NOT_PUBLIC);
  const agent = await proxyAgentFor(url, signal);
  if (agent && !isAllowed && !isIP(literal)) await checkForProxy(url);
  const sent = (url.protocol === 'https:' ? https : http).get(url, {
    signal,
    agent: agent ?? false,
    lookup: isAllowed ? undefined : publicLookup,
    headers: { Accept: 'image/jpeg,image/png,image/webp', 'User-Agent': 'Touchline' },
  });
  // A later error also ends the response, and is reported from there.
  sent.on('error', () => {});
  return (await once(sent, 'response', { signal }))[0];
}

async function download(address: string, allowedHosts: readonly string[], signal: AbortSignal): Promise<Buffer> {
  let url = new URL(address);
  for (let hop = 0; hop <= LIMITS.redirects; hop++) {
    const response = await request(url, allowedHosts, signal);
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return readWithinLimit(response);
    response.destroy();
    if (statusCode < 300 || statusCode >= 400 || !headers.location)
      throw new Error(`its server answered ${statusCode}`);
    url = new URL(headers.location, url);
  }
  throw new Error('it redirects too often');
}

async function readWithinLimit(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    if ((size += chunk.length) > LIMITS.megabytes * 2 ** 20) throw new Error(`it is over ${LIMITS.megabytes} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads the type from the bytes, not the header. Animations are refused: the editor may not have seen every frame. */
function stillType(bytes: Buffer): string | undefined {
  const has = (at: number, text: string) => bytes.toString('latin1', at, at + text.length) === text;
  if (has(0, '\xff\xd8\xff')) return 'image/jpeg';
  if (has(0, '\x89PNG')) return bytes.includes('\0\0\0\x08acTL', 0, 'latin1') ? undefined : 'image/png';
  const isAnimatedWebp = has(12, 'VP8X') && Boolean(bytes[20]! & 2);
  return has(0, 'RIFF') && has(8, 'WEBP') && !isAnimatedWebp ? 'image/webp' : undefined;
}

/** Fetches a stranger's picture within limits, or fails with a reason that an editor can read. */
export async function fetchPicture(url: string, allowedHosts: readonly string[], stop: AbortSignal): Promise<Picture> {
  const timeout = AbortSignal.timeout(LIMITS.seconds * 1000);
  const bytes = await download(url, allowedHosts, AbortSignal.any([timeout, stop])).catch((error: unknown) => {
    throw timeout.aborted ? new Error(`it took over ${LIMITS.seconds} s`) : error;
  });
  const type = stillType(bytes);
  if (!type) throw new Error(NOT_STILL);
  const { width, height } = imageSize(bytes);
  if (width * height > LIMITS.megapixels * 1e6) throw new Error(`it is over ${LIMITS.megapixels} megapixels`);
  return { type, bytes };
}
