// Every message and author here is invented.
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { deskOf } from '../../../support/desk.ts';
import { filesHolding, startSources, tweet } from '../../../support/sources.ts';
import { CHANNEL, TWITCH_ADDRESS } from '../../../support/twitch-server.ts';
import { MESSAGES, VIDEO, YOUTUBE_ADDRESS, YOUTUBE_KEY, refusal } from '../../../support/youtube-server.ts';

const ADDRESSES = { twitch: TWITCH_ADDRESS, youtube: YOUTUBE_ADDRESS };
const PRAISE = 'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last';

async function startChat(source, options) {
  const sources = await startSources(options);
  await sources.turnOn(source, { address: ADDRESSES[source] });
  return sources;
}

async function onAir(sources, id) {
  const desk = deskOf(sources, sources.matchId);
  await desk.call('desk/mode', { mode: 'live' });
  await expect.poll(desk.queue).toContain(id);
  await desk.air(id);
  return desk;
}

it('takes any address of a stream, and says what to paste for any other', async () => {
  const { call, matchId, turnOn, health } = await startSources();
  for (const address of [`youtu.be/${VIDEO}?si=abc`, `https://m.youtube.com/live/${VIDEO}`])
    await turnOn('youtube', { address });
  const address = `twitch.tv/popout/${CHANNEL.toUpperCase()}/chat`;
  await turnOn('twitch', { address });
  const start = (source, address) => call('sources/start', { source, matchId, address });
  for (const wrong of [undefined, TWITCH_ADDRESS, 'youtube.com/@club/live'])
    await expect(start('youtube', wrong)).rejects.toThrow('Paste the address of the YouTube');
  for (const wrong of ['', YOUTUBE_ADDRESS, 'twitch.tv/videos/1'])
    await expect(start('twitch', wrong)).rejects.toThrow('Paste the address of a Twitch');
  expect(await health('twitch')).toMatchObject({ state: 'live', address });
});

describe('Twitch', () => {
  it('erases a banned author’s messages and then a cleared chat, and nothing from elsewhere', async () => {
    const sources = await startChat('twitch');
    const { twitch, ids, stored, call, matchId } = sources;
    const namesake = { id: twitch.userIdOf('ana'), handle: 'ana' };
    await call('posts', { matchId, posts: [tweet(1, PRAISE, { author: namesake })] });
    twitch.publish('ana', 'first thought');
    twitch.publish('ana', 'second thought');
    const kept = twitch.publish('bo', '\u0001ACTION jumps up: what a hit\u0001');
    twitch.ban('ana');
    await expect.poll(ids).toEqual(['1', kept].sort());
    expect(stored(kept).post).toMatchObject({ text: 'jumps up: what a hit', author: { handle: 'bo', name: 'BO' } });

    twitch.clear();
    const later = twitch.publish('cy', 'a fresh start');
    await expect.poll(ids).toEqual(['1', later].sort());
  });

  it('takes a message that names no team as about the match, and holds one with an emote', async () => {
    const sources = await startChat('twitch');
    const { twitch, services, matchId } = sources;
    const withEmote = twitch.publish('bo', 'Kappa that was a lovely pass from the Arsenal captain', {
      emotes: '25:0-4',
    });
    const plain = twitch.publish('ana', 'How on earth did he get a hand to that one');
    await expect.poll(deskOf(sources, matchId).queue).toEqual([plain]);
    expect((await services.queues.card(matchId, withEmote)).held).toEqual(['emote']);
  });

  it('sends what is approved back to review when the connection drops, since a delete could be missed', async () => {
    const sources = await startChat('twitch');
    const id = sources.twitch.publish('ana', PRAISE);
    const desk = await onAir(sources, id);
    sources.twitch.refuse();
    await expect.poll(() => desk.onAir()).toBeUndefined();
    expect(await sources.notices('twitch')).toContain('back in review');
    await sources.twitch.accept();
    await sources.untilState('twitch', 'live');
    await expect.poll(desk.queue).toContain(id);
  });

  it('keeps a quiet chat open, and says when a channel does not exist', async () => {
    const { twitch, call, matchId, problems } = await startChat('twitch', { timing: { stallMs: 1500 } });
    twitch.emit({}, 'PING :tmi.twitch.tv');
    await expect.poll(() => twitch.heard).toContain('PONG :tmi.twitch.tv');
    await expect.poll(() => twitch.heard.filter((line) => line.startsWith('PING')).length).toBeGreaterThan(3);
    expect(twitch.heard.filter((line) => line.startsWith('JOIN'))).toHaveLength(1);
    await call('sources/start', { source: 'twitch', matchId, address: 'twitch.tv/nobody_here' });
    await expect.poll(() => problems('twitch')).toContain('no chat for nobody_here');
  });
});

describe('YouTube', () => {
  it('misses no message and no ban across a restart, and stores only what people said', async () => {
    const sources = await startChat('youtube');
    const { youtube } = sources;
    const banned = youtube.publish('ana', PRAISE);
    await expect.poll(sources.ids).toEqual([banned]);
    const said = [];
    await sources.restart(() => {
      youtube.publish('ana', 'never to be stored');
      youtube.ban('ana');
      for (let count = 0; count < 110; count++) said.push(youtube.publish('bo', `thought ${count}`));
      youtube.emit('cy', { type: 'newSponsorEvent', displayMessage: 'Welcome, new member' });
      said.push(youtube.emit('cy', { type: 'superChatEvent', superChatDetails: { userComment: 'Up the Arsenal' } }));
    });
    await expect.poll(() => sources.ids()).toEqual(said.sort());
    expect(filesHolding(sources.home, YOUTUBE_KEY)).toEqual([]);
  });

  it('counts every call, stops at the cap even after a restart, and goes on at midnight in California', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-01T07:50:00Z') });
    onTestFinished(() => void vi.useRealTimers());
    const sources = await startSources();
    const { youtube, matchId } = sources;
    const quota = async () => (await sources.call('sources', {})).quota;
    await sources.call('sources/update', { youtubeCapUnits: 30 });
    youtube.fail(MESSAGES, refusal(500, 'backendError'), 2);
    await sources.call('sources/start', { source: 'youtube', matchId, address: YOUTUBE_ADDRESS });
    await expect.poll(() => sources.problems('youtube')).toContain('cap of 30 units');
    await sources.restart();
    await expect.poll(() => sources.problems('youtube')).toContain('cap of 30 units');
    expect(await quota()).toEqual({ day: '2026-02-28', units: 26, capUnits: 30, level: 'capped' });
    expect(youtube.unitsUsed()).toBe(26);

    const id = youtube.publish('ana', PRAISE);
    vi.setSystemTime(new Date('2026-03-01T08:00:01Z'));
    await expect.poll(() => sources.ids()).toEqual([id]);
  });

  it('waits for a chat to open, says when Google’s quota is gone, and finishes with the stream', async () => {
    const { youtube, call, matchId, problems, untilState } = await startSources();
    const { details } = youtube;
    youtube.details = {};
    await call('sources/start', { source: 'youtube', matchId, address: YOUTUBE_ADDRESS });
    await expect.poll(() => problems('youtube')).toContain('not open');
    youtube.details = details;
    await untilState('youtube', 'live');
    youtube.fail(MESSAGES, refusal(403, 'quotaExceeded'));
    await expect.poll(() => problems('youtube')).toContain('quota is used up');
    youtube.fail(MESSAGES, refusal(403, 'liveChatEnded'));
    await untilState('youtube', 'finished');
  });
});
