import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { writeWhole } from '../../../../src/main/base/write-whole.ts';
import { privateAuthority } from '../../../support/company-network.ts';
import { homeWithoutDemo, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';

async function openToNetwork(home) {
  withoutEncoder();
  const core = await startCore(home);
  await core.call('settings/update', { openToNetwork: true });
  return core;
}

async function securePort({ access }) {
  await expect.poll(() => access.secure).toBeDefined();
  return access.secure.port;
}

async function statusOf({ access }, { headers, token = access.token, ...options }) {
  const path = `/v1/status?token=${token}`;
  const request = get({ host: '127.0.0.1', port: access.secure.port, path, headers, agent: false, ...options });
  return (await once(request, 'response'))[0].resume().statusCode;
}

test('a remote desk has HTTPS behind the same guards, with a port and certificate that survive a restart', async () => {
  const core = await openToNetwork(homeWithoutDemo());
  const origin = `https://127.0.0.1:${await securePort(core)}`;
  const ca = readFileSync(join(core.home, 'https/certificate.pem'));
  expect((await core.call('addresses', {})).fingerprint).toBe(new X509Certificate(ca).fingerprint256);
  expect(await statusOf(core, { ca, headers: { Origin: origin } })).toBe(200);
  expect(await statusOf(core, { ca, headers: { Origin: 'https://other.test' } })).toBe(403);
  expect(await statusOf(core, { ca, token: 'wrong' })).toBe(401);

  const { secure } = core.access;
  await core.close();
  const again = await startCore(core.home);
  expect(again.access.secure).toEqual(secure);
  const socket = new WebSocket(`${origin}/v1/events?token=${core.access.token}`, { ca, origin });
  await once(socket, 'open');
  await Promise.all([once(socket, 'close'), again.call('settings/update', { openToNetwork: false })]);
  await expect(statusOf(core, { ca })).rejects.toThrow('ECONNREFUSED');
});

// Linux gives all of 127/8 to loopback, and a server that is bound to 127.0.0.1 does not hear the rest.
test.runIf(process.platform === 'linux')('plain HTTP serves others until it is switched off', async () => {
  const core = await openToNetwork(homeWithoutDemo());
  const { call, access } = core;
  await securePort(core);
  const plain = (host) => fetch(`http://${host}:${access.port}/v1/status?token=${access.token}`).catch(() => ({}));
  await expect.poll(async () => (await plain('127.0.0.2')).status).toBe(200);
  await call('settings/update', { allowHttp: false });
  await expect.poll(async () => (await plain('127.0.0.2')).status).toBeUndefined();
  await expect.poll(async () => (await plain('127.0.0.1')).status).toBe(200);
  expect(await statusOf(core, { host: '127.0.0.2', rejectUnauthorized: false })).toBe(200);
  const { urls } = await call('addresses', {});
  expect(urls.filter((url) => url.startsWith('http:'))).toEqual([access.consoleUrl()]);
});

test("the station's own certificate is served under its names, and a broken one is reported", async () => {
  const [home, { cert, key, store }] = [homeWithoutDemo(), privateAuthority()];
  writeWhole(join(home, 'https/certificate.pem'), cert);
  const core = await openToNetwork(home);
  await expect.poll(async () => (await core.call('status', {})).fault).toContain('cannot be used');
  writeWhole(join(home, 'https/key.pem'), key);
  await securePort(core);
  const as = (Host) => statusOf(core, { ca: readFileSync(store), servername: 'intranet.test', headers: { Host } });
  expect([await as('intranet.test'), await as('other.test')]).toEqual([200, 403]);
});
