import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readAllPosts } from '../../../../src/main/posts/read-posts.ts';
import { contract } from '../../../../src/shared/contract/index.ts';
import { MATCH, importPosts, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';

/** With node:http, since fetch will not send another Host or a false length. */
async function startHttp({ encoder = false } = {}) {
  if (!encoder) withoutEncoder();
  const core = await startCore();
  const { localOrigin, token } = core.access;
  async function send(path, { body, method = body === undefined ? 'GET' : 'POST', headers } = {}) {
    const outgoing = request(localOrigin + path, {
      method,
      agent: false,
      headers: { Authorization: `Bearer ${token}`, ...headers },
    });
    outgoing.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(outgoing, 'response');
    const content = await text(response);
    const isJson = response.headers['content-type']?.startsWith('application/json') && !path.includes('export');
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(content) : content };
  }
  return { ...core, send };
}

test('every route checks token, Host and Origin', async () => {
  const { send, access } = await startHttp();
  const paths = [
    '/',
    '/v1/events',
    '/v1/export',
    '/v1/openapi.json',
    '/v1/uploads',
    ...Object.keys(contract).map((name) => `/v1/${name}`),
  ];
  for (const path of paths) {
    const statusWith = async (headers) => (await send(path, { body: {}, headers })).status;
    expect(await statusWith({ Authorization: 'Bearer wrong' }), path).toBe(401);
    expect(await statusWith({ Authorization: `Bearer ${access.outputToken}` }), path).toBe(401);
    expect(await statusWith({ Host: 'rebound.example' }), path).toBe(403);
    expect(await statusWith({ Origin: 'http://other.example' }), path).toBe(403);
  }
});

test('a token in the address opens the console, and commands nothing', async () => {
  const { send, access } = await startHttp();
  const headers = { Authorization: '' };
  const page = await send(`/?token=${access.token}`, { headers });
  expect([page.status, page.headers['content-security-policy']]).toEqual([
    200,
    expect.stringContaining("default-src 'self'"),
  ]);
  expect(page.headers['cache-control']).toBe('no-store');
  expect((await send(`/v1/import/cancel?token=${access.token}`, { body: {}, headers })).status).toBe(401);
  expect((await send('/v1/import/cancel')).status).toBe(405);
});

test('score and rank work on the request alone', async () => {
  const { send, call } = await startHttp({ encoder: true });
  const posts = [{ text: 'Come on Arsenal' }, heldPosts().swearing, ...airablePosts()];
  const scored = (await send('/v1/score', { body: { posts } })).body.posts;
  expect(scored.map(({ text }) => text)).toEqual(posts.map(({ text }) => text));
  expect(scored[1].held).toContain('swearing');
  const ranked = (await send('/v1/rank', { body: { posts, match: MATCH, top: 3, to: 'half-time' } })).body.posts;
  expect(ranked.map(({ rank, lane }) => [rank, lane])).toEqual([1, 2, 3].map((rank) => [rank, 'full']));
  expect((await call('matches', {})).matches).toEqual([]);
});

test.each([
  ['/v1/rank', { posts: [] }, 400, /^match/],
  ['/v1/rank', { posts: [], match: MATCH, top: 0 }, 400, /^top/],
  ['/v1/rank', { posts: [], match: { home: 'Arsenal' } }, 400, /away/],
  ['/v1/score', { posts: [{ text: 'Fine' }, { id: '2' }] }, 400, /^posts\.1.*text/],
  ['/v1/score', { posts: 'many' }, 400, /^posts/],
  ['/v1/score', '{"posts": [', 400, /^body/],
  ['/v1/queue', { matchId: 99 }, 404, /^matchId/],
  ['/v1/queue', { matchId: 1, momentId: 'none' }, 404, /^momentId/],
])('%s refuses %j by naming the field', async (path, body, status, error) => {
  const { send, call } = await startHttp();
  await call('matches/create', { match: MATCH });
  expect(await send(path, { body })).toMatchObject({ status, body: { error: expect.stringMatching(error) } });
});

test('an id that is a bare number keeps every digit', async () => {
  const { send } = await startHttp();
  const { body } = await send('/v1/score', { body: '{"posts": [{"id": 1464567890123456789, "text": "Goal"}]}' });
  expect(body.posts[0].id).toBe('1464567890123456789');
});

test('a request past the limit is refused before its body is read', async () => {
  const { send } = await startHttp();
  expect((await send('/v1/score', { body: '{', headers: { 'Content-Length': 2 ** 30 } })).status).toBe(413);
  expect(
    (await send('/v1/score', { body: { posts: Array.from({ length: 10_001 }, () => ({ text: 'a' })) } })).status,
  ).toBe(413);
});

test('stored queues answer GET in the shape that the description gives', async () => {
  const core = await startHttp();
  const matchId = await importPosts(core, airablePosts());
  const { paths } = (await core.send('/v1/openapi.json')).body;
  expect(paths['/v1/queue'].get.parameters.map(({ name }) => name)).toContain('momentId');
  for (const name of ['matches', 'match', 'moments', 'timeline', 'funnel', 'queue', 'inspect', 'status', 'settings']) {
    const { body } = await core.send(`/v1/${name}?matchId=${matchId}&postId=100&limit=3`);
    expect(contract[name].output.safeParse(body).error, name).toBeUndefined();
  }
});

test('an uploaded file is imported, and its export reads back as the same posts', async () => {
  const { send, call } = await startHttp();
  const posts = [...airablePosts(), { ...heldPosts().swearing, text: '=1+1 "quoted", and\nArsenal' }];
  const { path } = (await send('/v1/uploads?name=../../posts.jsonl', { body: jsonLines(posts) })).body;
  expect(path).toMatch(/uploads.file-\w+.[^/\\]+$/);
  const { matchId } = await call('import', { paths: [path], match: MATCH });
  for (const format of ['csv', 'jsonl']) {
    const { body } = await send(`/v1/export?matchId=${matchId}&format=${format}`);
    const byId = (list) => list.toSorted((a, b) => a.id.localeCompare(b.id));
    expect(byId(await readAllPosts([tempFile(`export.${format}`, body)]))).toMatchObject(byId(posts));
  }
});

test('a console hears of changes, and the port stays when the network door opens and shuts', async () => {
  const { call, access, send } = await startHttp();
  const events = await fetch(`${access.localOrigin}/v1/events?token=${access.token}`);
  await call('settings/update', { openToNetwork: true });
  let heard = '';
  for await (const chunk of events.body.pipeThrough(new TextDecoderStream()))
    if ((heard += chunk).includes('data: settings')) break;
  const statusAsAddress = async () =>
    (await send('/v1/status', { headers: { Host: `192.0.2.1:${access.port}` } })).status;
  await expect.poll(statusAsAddress).toBe(200);
  await call('settings/update', { openToNetwork: false });
  await expect.poll(statusAsAddress).toBe(403);
});
