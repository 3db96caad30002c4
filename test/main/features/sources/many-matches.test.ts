import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { AWAY, HOME } from '../../../support/match-data-server.ts';
import { SATURDAY, createMatches, postIdsIn } from '../../../support/saturday.ts';
import { startSources, tweet } from '../../../support/sources.ts';
import { OTHER_CHANNEL, TWITCH_ADDRESS } from '../../../support/twitch-server.ts';
import { STREAM } from '../../../support/x-server.ts';

/** A source that is on for the first of some matches, and has had the rest added. */
async function following(source, count, before = (_desk) => {}) {
  const kickoff = new Date().toISOString();
  const desk = await startSources({ kickoff });
  const matchIds = await createMatches(desk, count, kickoff);
  before(desk);
  await desk.turnOn(source);
  for (const matchId of matchIds.slice(1)) await desk.call('sources/start', { source, matchId, add: true });
  const followed = async () => (await desk.health(source)).matches.map(({ matchId }) => matchId);
  return Object.assign(desk, { matchIds, followed, idsByMatch: () => matchIds.map((id) => postIdsIn(desk, id)) });
}

const talkOf = ([home, away]) => `${home} v ${away} is a fine game`;
const hasRule = (x, word) => x.rules.some(({ value }) => value.includes(word));

describe('X', () => {
  it('serves ten matches from one stream, and pays once for a post that two of them want', async () => {
    const { x, call, idsByMatch, matchIds, followed } = await following('x', 10);
    await expect.poll(() => hasRule(x, 'Stoke')).toBe(true);
    for (const [index, teams] of SATURDAY.entries()) x.publish(tweet(10 + index, talkOf(teams)));
    x.publish(tweet(99, 'Arsenal and Chelsea are both ahead'));
    await expect.poll(idsByMatch).toEqual(SATURDAY.map((_, index) => [`${10 + index}`, ...(index < 2 ? ['99'] : [])]));
    expect((await call('sources', {})).spend.posts).toBe(11);

    await call('sources/stop', { source: 'x', matchId: matchIds[1] });
    await expect.poll(() => hasRule(x, 'Chelsea')).toBe(false);
    expect(x.publish(tweet(100, talkOf(SATURDAY[0])))).toBe(true);
    expect(await followed()).toEqual(matchIds.toSpliced(1, 1));
    expect(x.requestsTo(STREAM)).toHaveLength(1);
  });

  it('fills a gap for each match, after a restart', async () => {
    const desk = await following('x', 2);
    await expect.poll(() => hasRule(desk.x, 'Chelsea')).toBe(true);
    desk.x.publish(tweet(1, talkOf(SATURDAY[0])));
    await expect.poll(desk.idsByMatch).toEqual([['1'], []]);
    await desk.restart(() => [0, 1].forEach((index) => desk.x.store(tweet(2 + index, talkOf(SATURDAY[index])))));
    await expect.poll(desk.idsByMatch).toEqual([['1', '2'], ['3']]);
  });

  it('fills a gap although the clock has been put back since its match was added', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR_MS, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const desk = await following('x', 1);
    vi.useRealTimers();
    desk.x.publish(tweet(1));
    await expect.poll(desk.ids).toEqual(['1']);
    await desk.restart(() => desk.x.store(tweet(2)));
    await expect.poll(() => desk.ids()).toEqual(['1', '2']);
  });

  it('is still switched by a start with no `add`', async () => {
    const { x, call, matchIds, followed } = await following('x', 3);
    await call('sources/start', { source: 'x', matchId: matchIds[1] });
    expect(await followed()).toEqual([matchIds[1]]);
    await expect.poll(() => ['Arsenal', 'Chelsea', 'Everton'].filter((word) => hasRule(x, word))).toEqual(['Chelsea']);
  });
});

describe('Bluesky', () => {
  it('is read once for ten matches, and goes on when one is deleted', async () => {
    const { bluesky, call, idsByMatch, matchIds, health } = await following('bluesky', 10);
    const uris = SATURDAY.map((teams, index) => bluesky.publish(`fan${index}`, talkOf(teams)));
    const both = bluesky.publish('zed', 'Arsenal and Chelsea are both ahead');
    await expect.poll(idsByMatch).toEqual(uris.map((uri, index) => (index < 2 ? [uri, both].toSorted() : [uri])));
    expect(await health('bluesky')).toMatchObject({ added: 11, duplicates: 0 });

    await call('matches/delete', { matchId: matchIds[0] });
    const later = bluesky.publish('yan', talkOf(SATURDAY[1]));
    await expect.poll(() => idsByMatch()[1]).toEqual([uris[1], both, later].toSorted());
    expect(bluesky.requests.filter(({ path }) => !path.includes('app.bsky'))).toHaveLength(1);
  });

  it('will not hold back live matches while another catches up', async () => {
    const { call, matchIds } = await following('bluesky', 2);
    const order = { source: 'bluesky', matchId: matchIds[1], add: true, catchUp: true };
    await expect(call('sources/start', order)).rejects.toThrow(/hold back/);
  });
});

describe('match data', () => {
  it('asks for every match in one call, and a match that it lacks stops no other', async () => {
    const fixtures = ({ matchData }) => {
      matchData.others = SATURDAY.slice(1, 9).map(([home, away], index) => ({
        ...matchData.report,
        id: 500 + index,
        homeTeam: { ...HOME, name: home },
        awayTeam: { ...AWAY, name: away },
      }));
    };
    const { matchData, call, matchIds, health, problems } = await following('matchData', 10, fixtures);
    const scores = () => Promise.all(matchIds.map(async (matchId) => (await call('match', { matchId })).score.join()));
    matchData.others[7].goals = [{ minute: 1, team: AWAY, scorer: { name: 'Pat Doe' }, score: { home: 0, away: 1 } }];
    matchData.setGoals([1, HOME, 'Bukayo Saka']);
    await expect.poll(scores).toEqual(['1,0', ...Array(7).fill('0,0'), '0,1', '0,0']);
    await expect.poll(() => problems('matchData')).toMatch(/lists no West Ham United v Stoke City/);
    const states = async () => (await health('matchData')).matches.map(({ state }) => state);
    await expect.poll(states).toEqual([...Array(9).fill('live'), 'blocked']);
    const lastQuery = () => matchData.requests.findLast(({ query }) => query.has('ids')).query;
    await expect.poll(() => lastQuery().get('ids').split(',')).toHaveLength(9);
  });
});

describe('chats', () => {
  it('each serve their own match, and one is dropped without touching the other', async () => {
    const desk = await startSources();
    const { twitch, call, health } = desk;
    const matchIds = await createMatches(desk, 2, new Date().toISOString());
    const second = { source: 'twitch', matchId: matchIds[1], add: true };
    await desk.turnOn('twitch', { address: TWITCH_ADDRESS });
    await expect(call('sources/start', { ...second, address: TWITCH_ADDRESS })).rejects.toThrow(/about Arsenal v/);
    twitch.publish('ana', 'What a pass that was from the captain');
    await expect.poll(desk.ids).toHaveLength(1);
    const [postId] = desk.ids();
    const recalled = [];
    desk.services.events.on('revised', (id) => recalled.push(id));
    await expect.poll(() => call('desk/approve', { matchId: matchIds[0], postId, version: 1 })).toBeDefined();

    await call('sources/start', { ...second, address: `twitch.tv/${OTHER_CHANNEL}` });
    await expect.poll(async () => (await health('twitch')).matches.map(({ state }) => state)).toEqual(['live', 'live']);
    twitch.publish('bo', 'We are all over them', {}, OTHER_CHANNEL);
    await expect.poll(() => matchIds.map((id) => postIdsIn(desk, id).length)).toEqual([1, 1]);
    await call('sources/stop', { source: 'twitch', matchId: matchIds[1] });
    await expect.poll(twitch.memberCount).toBe(1);
    expect(twitch.heard.filter((line) => line.startsWith('JOIN'))).toHaveLength(2);
    expect([recalled, (await health('twitch')).added]).toEqual([[], 2]);
  });
});

describe('the own feed', () => {
  it('gives a post to each of its matches, unless it is dedicated to one', async () => {
    const { call, idsByMatch } = await following('feed', 2);
    const posts = [{ id: 'sms-1', text: 'Arsenal look sharp' }];
    await expect(call('posts', { posts, dedicated: true })).rejects.toThrow(/which one/);
    await call('posts', { posts });
    expect(idsByMatch()).toEqual([['sms-1'], ['sms-1']]);
  });
});
