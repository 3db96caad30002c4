import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { AmcpConnection } from '../../../../src/main/features/outputs/casparcg/amcp-connection.ts';
import { startAmcpServer } from '../../../support/amcp-server.ts';
import { post } from '../../../support/core.ts';
import { openDesk, stopClock } from '../../../support/desk.ts';

async function connected(posts, fault) {
  stopClock();
  const amcp = await startAmcpServer();
  amcp.fault = fault;
  const desk = await openDesk(posts);
  await desk.call('air-settings/update', amcp.settings);
  const health = async () => (await desk.call('outputs', {})).health.find(({ kind }) => kind === 'casparcg');
  const problem = () => expect.poll(async () => (await health()).problem);
  return { amcp, desk, health, problem, showing: () => expect.poll(() => amcp.showing?.id) };
}

const UNCONFIRMED =
  'It takes commands, but the template has not reported in. It needs CasparCG 2.4 or later, and a way to this machine.';

test('it empties the layer, loads the template ahead of any take, and is healthy only once that draws', async () => {
  const { amcp, desk, health, problem } = await connected();
  await problem().toBe(UNCONFIRMED);
  expect(amcp.commands.slice(0, 2)).toEqual(['CLEAR', 'ADD']);
  expect(amcp.layer).toMatchObject({ place: '1-20', template: desk.outputUrl('casparcg') });
  await fetch(desk.outputUrl('seen/casparcg'));
  expect(await health()).toMatchObject({ ok: true, lastContactMs: expect.any(Number) });
});

test('rule 13: quotes, backslashes, dollars, newlines and emoji survive the escaping of version 2.5.0', async () => {
  const text = 'Arsenal "win" \\ \\" $1 ${x} \n");alert(1)// ⚽🔥';
  const { amcp, desk } = await connected([post(1, text)]);
  await desk.release('1').catch(() => {});
  await desk.air('1');
  await expect.poll(() => amcp.showing?.text).toBe(text);
  expect(amcp.connections).toBe(1);
});

test('a clear is left to the template’s animation; a panic, and closing, empty the layer at the server', async () => {
  const { amcp, desk, showing } = await connected();
  const clears = () => amcp.commands.filter((verb) => verb === 'CLEAR').length;
  await desk.air('1');
  await showing().toBe('1');
  const before = clears();
  await desk.call('desk/clear', {});
  await showing().toBeUndefined();
  expect(clears()).toBe(before);
  await desk.air('2');
  await desk.call('desk/panic', {});
  await expect.poll(clears).toBe(before + 1);
  await desk.air('3');
  await showing().toBe('3');
  await desk.close();
  expect(amcp.showing).toBeUndefined();
});

test.each([400, 403, 404])('a %i shows in its health, and it recovers when the fault ends', async (code) => {
  const { amcp, desk, problem, showing } = await connected(undefined, code);
  await problem().toContain(`(${code})`);
  await desk.air('1');
  amcp.fault = undefined;
  await showing().toBe('1');
  await problem().toBe(UNCONFIRMED);
  expect(amcp.connections).toBe(1);
});

test.each(['split', 'late'])('a %s reply is understood, and holds up no panic', async (fault) => {
  const { amcp, desk, problem, showing } = await connected(undefined, fault);
  await desk.air('1');
  await showing().toBe('1');
  await desk.call('desk/panic', {});
  await showing().toBeUndefined();
  await problem().toBe(UNCONFIRMED);
  expect(amcp.connections).toBe(1);
});

test('with no reply it says so, and connects again', async () => {
  const { amcp, problem } = await connected(undefined, 'silent');
  await problem().toContain('no reply');
  amcp.fault = undefined;
  await problem().toBe(UNCONFIRMED);
  expect(amcp.connections).toBeGreaterThan(1);
});

test('a server that restarts on air is given what is on air now, and nothing that it missed', async () => {
  const { amcp, desk, problem, showing } = await connected();
  await desk.air('1');
  await showing().toBe('1');
  await amcp.stop();
  await problem().toContain('ECONNREFUSED');
  await desk.air('2');
  await desk.air('3');
  amcp.commands.length = 0;
  await amcp.start();
  await showing().toBe('3');
  expect(amcp.commands.slice(0, 2)).toEqual(['CLEAR', 'ADD']);
});

test('a post that an operator removes at the server is not put back, and the next take shows', async () => {
  const { amcp, desk, problem, showing } = await connected();
  await desk.air('1');
  await showing().toBe('1');
  amcp.emptyLayer();
  await problem().toContain('removed at the server');
  expect([amcp.layer.place, amcp.showing]).toEqual(['1-20', undefined]);
  await desk.air('2');
  await showing().toBe('2');
});

test('a template that failed to load is added again, with what is on air, and one that reports in is not', async () => {
  const { amcp, desk, showing } = await connected();
  await desk.air('1');
  amcp.failingLoads = 1;
  await desk.call('tokens/rotate', { which: 'output' });
  await expect.poll(() => amcp.layer?.hasFailed).toBe(true);
  await showing().toBe('1');

  amcp.commands.length = 0;
  const reportIn = () => fetch(desk.outputUrl('seen/casparcg')).then(() => amcp.commands.length);
  await expect.poll(reportIn, { interval: 200 }).toBeGreaterThan(12);
  expect(amcp.commands).not.toContain('ADD');
});

test('a new output token reaches the template', async () => {
  const { amcp, desk } = await connected();
  await desk.call('tokens/rotate', { which: 'output' });
  await expect.poll(() => amcp.layer?.template).toBe(desk.outputUrl('casparcg'));
});

test('a server that says its last and reads no more ends the connection, and not the core', async () => {
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    socket.on('error', () => {}).end();
    onTestFinished(() => void socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const connection = new AmcpConnection('127.0.0.1', server.address().port, () =>
    connection.send('x'.repeat(2 ** 24), () => {}),
  );
  expect(await connection.ended).toContain('no reply');
});
