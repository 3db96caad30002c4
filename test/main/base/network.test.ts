import { isIP } from 'node:net';
import sharp from 'sharp';
import { afterEach, expect, test, vi } from 'vitest';
import { routeFetch } from '../../../src/main/base/network/connections.ts';
import { followSystemProxy, proxyFor } from '../../../src/main/base/network/proxy.ts';
import { fetchPicture } from '../../../src/main/features/desk/pictures/fetch-picture.ts';
import { LostAnswer } from '../../../src/main/features/sources/fault.ts';
import { request } from '../../../src/main/features/sources/request.ts';
import { listenTo } from '../../../src/main/features/sources/socket.ts';
import { privateAuthority, startCompanyNetwork } from '../../support/company-network.ts';

// These addresses are only judged. The proxy leads every test host to loopback.
vi.mock('node:dns', () => ({
  lookup(host, _options, done) {
    const address = { 'pictures.test': '93.184.215.14', 'intranet.test': '127.0.0.1' }[host];
    if (address) done(null, [{ address, family: isIP(address) }]);
    else done(Object.assign(new Error('not found'), { code: 'ENOTFOUND' }));
  },
}));

const authority = privateAuthority();
const { signal } = new AbortController();
const setEnv = (env) => Object.entries(env).forEach(([name, value]) => vi.stubEnv(name, value));
routeFetch();
afterEach(() => void vi.unstubAllEnvs());

async function behindProxy(options) {
  const network = await startCompanyNetwork(authority, options);
  setEnv(network.env);
  return network;
}

test("a source's request goes through the proxy, with its password, and trusts the system's authority", async () => {
  const { tunnels, address } = await behindProxy({ login: 'desk:pass' });
  expect(await request('Feed', 'https://feed.test/posts', { signal })).toMatchObject({ status: 200, body: {} });
  expect(tunnels).toEqual(['feed.test']);

  setEnv({ https_proxy: address });
  const fault = await request('Feed', 'https://feed.test/posts', { signal }).catch((error) => error);
  expect(fault.message).toContain('the proxy wants a name and password');
  expect(fault).not.toBeInstanceOf(LostAnswer);
});

test("a source's socket goes the same way, and closes its tunnel when it stops", async () => {
  const { sockets, address } = await behindProxy({ login: 'desk:pass' });
  sockets.on('connection', (socket) => socket.send('goal'));
  const stop = new AbortController();
  const onMessage = (message) => stop.abort(new Error(`heard ${message}`));
  await expect(listenTo('Feed', new URL('wss://feed.test/'), { onMessage }, stop.signal)).rejects.toThrow('heard goal');
  await expect.poll(() => sockets.clients.size).toBe(0);

  setEnv({ https_proxy: address });
  await expect(listenTo('Feed', new URL('wss://feed.test/'), { onMessage }, signal)).rejects.toThrow('the proxy wants');
});

test("the environment's proxy comes before the system's, and neither serves NO_PROXY or this machine", async () => {
  setEnv({ https_proxy: '', HTTPS_PROXY: '', all_proxy: '', ALL_PROXY: '', no_proxy: '', TOUCHLINE_HUB_PROXY: '' });
  await followSystemProxy((url) => (url.includes('inside') ? 'DIRECT' : 'PROXY system.test:3128; DIRECT'));
  const ways = () => Promise.all(['wss://feed.test/a', 'https://a.inside.test', 'https://localhost:1'].map(proxyFor));
  expect(await ways()).toEqual(['http://system.test:3128', undefined, undefined]);
  setEnv({ HTTPS_PROXY: 'named.test:8080', NO_PROXY: '.inside.test' });
  expect(await ways()).toEqual(['http://named.test:8080', undefined, undefined]);
});

test('a picture comes through the proxy, which is never asked for an address that may not be public', async () => {
  const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const { tunnels } = await behindProxy({
    answer: ({ url }, response) =>
      url === '/moved' ? response.writeHead(302, { Location: 'https://intranet.test/' }).end() : response.end(png),
  });
  const picture = (url, allowed = []) => fetchPicture(url, allowed, signal);
  expect(await picture('https://pictures.test/a.png')).toEqual({ type: 'image/png', bytes: png });
  await expect(picture('https://intranet.test/a.png')).rejects.toThrow('not public');
  await expect(picture('https://pictures.test/moved')).rejects.toThrow('not public');
  await expect(picture('http://pictures.test/a.png')).rejects.toThrow('must be https');
  await expect(picture('https://unlisted.test/a.png')).rejects.toThrow('cannot be looked up here');
  expect(new Set(tunnels)).toEqual(new Set(['pictures.test']));
  expect((await picture('https://unlisted.test/a.png', ['unlisted.test'])).bytes).toEqual(png);
});
