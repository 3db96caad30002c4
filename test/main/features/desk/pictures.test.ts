import { describe, expect, test } from 'vitest';
import { fetchPicture } from '../../../../src/main/features/desk/pictures/fetch-picture.ts';
import { isPublicAddress } from '../../../../src/main/features/desk/pictures/public-address.ts';
import { PICTURES, cleanPosts, openDesk, startPictureServer } from '../../../support/desk.ts';

const fetchFrom = (url, hosts) => fetchPicture(url, hosts, new AbortController().signal);

describe('which addresses are public', () => {
  const special = '127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 198.18.0.1';
  const specialV6 = ':: ::1 fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: nonsense';
  test.each(`${special} ${specialV6}`.split(' '))('%s is not', (address) =>
    expect(isPublicAddress(address)).toBe(false),
  );
  test.each(['93.184.216.34', '172.32.0.1', '2606:2800:220:1::1'])('%s is', (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );
});

describe('fetching a picture', () => {
  test('a host that is not public gets no request, by address or by name, until the setting allows it', async () => {
    const server = await startPictureServer();
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])
      await expect(fetchFrom(`http://${host}:${server.port}/a`, [])).rejects.toThrow('not public');
    expect(server.requests).toEqual([]);
    expect(await fetchFrom(server.url('a'), [server.host])).toEqual({ type: 'image/png', bytes: PICTURES[0] });
  });

  test('a redirect is checked as the first address was', async () => {
    const other = await startPictureServer();
    const server = await startPictureServer(({ url }, response) =>
      response.writeHead(302, { Location: url === '/loop' ? url : other.url('a') }).end(),
    );
    await expect(fetchFrom(server.url('a'), [server.host])).rejects.toThrow('not public');
    await expect(fetchFrom(server.url('loop'), [server.host])).rejects.toThrow('redirects too often');
    expect(other.requests).toEqual([]);
    expect((await fetchFrom(server.url('a'), [server.host, other.host])).type).toBe('image/png');
  });

  const huge = Buffer.from(PICTURES[0]).fill(Buffer.from([0, 0, 100, 0]), 16, 24);
  const animated = Buffer.concat([
    PICTURES[0].subarray(0, 33),
    Buffer.from('\0\0\0\x08acTL'),
    PICTURES[0].subarray(33),
  ]);
  test.each([
    ['over 5 MB', (response) => response.end(Buffer.alloc(6 * 2 ** 20))],
    ['over 4 s', (response) => response.write(PICTURES[0])],
    ['over 25 megapixels', (response) => response.end(huge)],
    ['answered 404', (response) => response.writeHead(404).end()],
    ['not a still', (response) => response.end(animated)],
    ['not a still', (response) => response.setHeader('Content-Type', 'image/png').end('<svg onload="alert(1)"/>')],
  ])('it is refused: %s', async (reason, answer) => {
    const server = await startPictureServer((_request, response) => answer(response));
    await expect(fetchFrom(server.url('a'), [server.host])).rejects.toThrow(reason);
  });
});

describe('rule 10: the copy that was reviewed is the one that airs', () => {
  async function deskWithPictures(server, pictureHosts = [server.host]) {
    const [clean] = cleanPosts();
    const author = { ...clean.author, avatarUrl: server.url('avatar') };
    const desk = await openDesk([{ ...clean, author, media: [{ kind: 'photo', url: server.url('photo') }] }]);
    await desk.call('air-settings/update', { pictureHosts });
    await desk.approve('1');
    return desk;
  }

  test('media airs only once it is switched on, and a later change at its address changes nothing', async () => {
    let served = PICTURES[0];
    const server = await startPictureServer((_request, response) => response.end(served));
    const first = await deskWithPictures(server);
    await expect.poll(async () => (await first.view()).preview.pictureIds).toHaveLength(1);
    await expect
      .poll(() => first.feed('approved'))
      .toMatchObject([{ avatar: expect.stringMatching(/^http/), picture: '' }]);
    served = PICTURES[1];

    const desk = await first.restart();
    const [pictureId] = (await desk.approve('1')).preview.pictureIds;
    await expect(desk.call('desk/picture', { pictureId: 'another' })).rejects.toThrow('not a picture of the post');
    await desk.call('desk/picture', { pictureId });
    expect((await desk.take()).onAir.graphic).toMatchObject({ template: 'card', pictureId });
    const [{ picture }] = await desk.feed('on-air');
    expect(Buffer.from(await (await fetch(picture)).arrayBuffer())).toEqual(PICTURES[0]);
    expect(server.requests.sort()).toEqual(['/avatar', '/photo']);
  });

  test('a take waits for the avatar, and must name the preview that showed it', async () => {
    const { promise: sent, resolve: send } = Promise.withResolvers();
    const server = await startPictureServer((_request, response) => sent.then(() => response.end(PICTURES[0])));
    const desk = await deskWithPictures(server);
    const { cue } = (await desk.view()).preview;
    await expect(desk.take()).rejects.toThrow('still loading');
    send();
    await expect.poll(async () => (await desk.view()).preview.graphic.avatarId).toBeDefined();
    await expect(desk.call('desk/take', { postId: '1', version: 1, cue })).rejects.toThrow('The preview has changed');
  });

  test('a post whose pictures cannot be had still airs, and the preview says why it has none', async () => {
    const server = await startPictureServer();
    const desk = await deskWithPictures(server, []);
    await expect
      .poll(async () => (await desk.view()).preview.warnings)
      .toContain('The avatar could not be fetched: its address is not public.');
    expect((await desk.take()).onAir.graphic.avatarId).toBeUndefined();
    expect(server.requests).toEqual([]);
  });
});

test('the feed of approved posts has an avatar only once the preview has shown it', async () => {
  const server = await startPictureServer();
  const [first, second] = cleanPosts();
  const desk = await openDesk([first, { ...second, author: { ...second.author, avatarUrl: server.url('avatar') } }]);
  await desk.call('air-settings/update', { pictureHosts: [server.host] });
  await desk.approve('1');
  await desk.approve('2');
  await expect.poll(async () => (await desk.view()).rundown[1].graphic.avatarId).toBeDefined();
  expect((await desk.feed('approved'))[1].avatar).toBe('');
  await desk.call('desk/next', {});
  const restarted = await desk.restart();
  await expect.poll(async () => (await restarted.feed('approved'))[1]?.avatar, { timeout: 20_000 }).toMatch(/^http/);
});
