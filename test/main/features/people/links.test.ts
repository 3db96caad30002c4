import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Access } from '../../../../src/main/storage/access.ts';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { openDesk } from '../../../support/desk.ts';
import { tempFolder } from '../../../support/files.ts';
import { decideAs, linkFor } from '../../../support/people.ts';

test('the as-run log gives a link’s name, and with the desk’s token the name in the header', async () => {
  const desk = await openDesk();
  const editor = await linkFor(desk, 'editor', '  Priya  Shah ', { desk: 'Somebody else' });
  await decideAs(editor, desk, 'desk/approve', '1');
  await httpClient(desk.access.localOrigin, desk.access.token, { desk: 'Gallery 2' })('desk/hold', {});
  expect((await desk.log()).slice(-2).map(({ by }) => by)).toEqual(['Priya Shah', 'Gallery 2 (127.0.0.1)']);
  expect(await editor.call('me', {})).toEqual({
    name: 'Priya Shah',
    role: 'editor',
    hasLink: true,
    hasReviewer: false,
  });
  expect(await desk.second('me', {})).toMatchObject({ role: 'producer', hasLink: false });
});

test('a name must tell its link from every other in the log', async () => {
  const desk = await openDesk([]);
  await linkFor(desk, 'editor', 'Priya');
  for (const name of ['priya', 'Console', 'TOUCHLINE'])
    await expect(linkFor(desk, 'operator', name), name).rejects.toThrow('Choose another name');
  await expect(linkFor(desk, 'operator', ' ')).rejects.toThrow('Give the name');
  await expect(linkFor(desk, 'operator', 'Sam\u202e')).rejects.toThrow('control characters');
  await expect(linkFor(desk, 'director')).rejects.toThrow(/^role: /);
  await expect(desk.call('links/revoke', { id: 'none' })).rejects.toThrow('no such link');
});

test('revoking a link cuts off its streams and its requests on their way, and no other link', async () => {
  const desk = await openDesk([]);
  const { localOrigin } = desk.access;
  const [gone, kept] = [await linkFor(desk, 'operator', 'Panel 1'), await linkFor(desk, 'operator', 'Panel 2')];
  const eventsUrl = ({ token }) => `${localOrigin}/v1/events?token=${token}`;
  const stream = (await fetch(eventsUrl(gone))).text().catch(() => 'cut off');
  const sockets = [gone, kept].map((link) => new WebSocket(eventsUrl(link).replace('http', 'ws')));
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  const headers = { Authorization: `Bearer ${gone.token}`, 'Content-Length': 2, Expect: '100-continue' };
  const slow = request(`${localOrigin}/v1/desk/hold`, { method: 'POST', headers });
  await once(slow, 'continue');

  await Promise.all([once(sockets[0], 'close'), desk.second('links/revoke', { id: gone.id })]);
  expect(await stream).toBe('cut off');
  expect((await once(slow.end('{}'), 'response'))[0].resume().statusCode).toBe(401);
  await expect(gone.call('desk/panic', {})).rejects.toMatchObject({ status: 401 });
  expect((await kept.call('desk', {})).hold).toBeUndefined();
  expect(sockets[1].readyState).toBe(WebSocket.OPEN);
});

test('links outlast a restart and a new desk token, and a revoked one stays revoked', async () => {
  const desk = await openDesk([]);
  const [gone, kept] = [await linkFor(desk, 'editor'), await linkFor(desk, 'reviewer')];
  await desk.call('links/revoke', { id: gone.id });
  await desk.call('tokens/rotate', { which: 'desk' });
  const { access, call } = await desk.restart();
  expect((await call('links', {})).links).toMatchObject([
    { id: kept.id, urls: [`${access.localOrigin}/?token=${kept.token}`] },
  ]);
  expect(await httpClient(access.localOrigin, kept.token)('me', {})).toMatchObject({ role: 'reviewer' });
  await expect(httpClient(access.localOrigin, gone.token)('me', {})).rejects.toThrow('missing or wrong');
});

test('the tokens of a data folder from before links are kept', () => {
  const file = join(tempFolder(), 'access.json');
  const old = { token: 'a'.repeat(48), outputToken: 'b'.repeat(48), postsToken: 'c'.repeat(48), preferredPort: 4780 };
  writeFileSync(file, JSON.stringify(old));
  new Access(join(file, '..')).addLink({ name: 'Sam', role: 'presenter' });
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ ...old, links: [{ name: 'Sam' }] });
});
