import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { openDesk } from '../../../support/desk.ts';

const socketTo = ({ port }, path, options) => new WebSocket(`ws://127.0.0.1:${port}${path}`, options);

test('an event stream is also a WebSocket, which ends with its token and leaves no listener', async () => {
  const { access, call, services } = await openDesk([]);
  const listeners = services.events.listenerCount('change');
  const socket = socketTo(access, `/v1/events?token=${access.token}&heartbeat=1`);
  const heard = [];
  socket.on('message', (data) => heard.push(String(data)));
  await once(socket, 'open');
  await call('desk/hold', {});
  await expect.poll(() => heard).toEqual(expect.arrayContaining(['status', 'desk', 'heartbeat']));
  await Promise.all([once(socket, 'close'), call('tokens/rotate', { which: 'desk' })]);
  await expect.poll(() => services.events.listenerCount('change')).toBe(listeners);
});

test('a socket is refused as a request would be, and any other upgrade is an ordinary request', async () => {
  const { access } = await openDesk([]);
  const refusal = async (path, options) => (await once(socketTo(access, path, options), 'error'))[0].message;
  expect(await refusal(`/v1/events?token=${access.outputToken}`)).toContain('401');
  expect(await refusal(`/v1/events?token=${access.token}`, { origin: 'http://other.test' })).toContain('403');
  expect(await refusal(`/v1/desk?token=${access.token}`)).toContain('400');
  const headers = { Connection: 'Upgrade', Upgrade: 'h2c' };
  const [response] = await once(get(`${access.localOrigin}/v1/desk?token=${access.token}`, { headers }), 'response');
  expect(response.resume().statusCode).toBe(200);
});
