import { describe, expect, it } from 'vitest';
import { readScores } from '../../../../src/main/storage/score-store.ts';
import { post, startCore } from '../../../support/core.ts';
import { cleanPosts, openDesk, stopClock, withoutEncoder } from '../../../support/desk.ts';
import { SATURDAY, createMatches } from '../../../support/saturday.ts';
import { startSources } from '../../../support/sources.ts';

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const cheer = (id, team, minutes = 2) =>
  post(id, `What a goal that was from ${team}, the best I have seen all season`, { createdAt: minutesAgo(minutes) });

const MORE = [
  'Arsenal have not given the ball away for five minutes',
  'The Newcastle fans are outsinging the whole stadium',
  'My grandad says this Arsenal midfield is the best he has watched',
];

/** Matches that are half an hour old, each with one post. */
async function underWay(count) {
  const core = await startCore();
  const matchIds = await createMatches(core, count, minutesAgo(30));
  for (const [index, matchId] of matchIds.entries())
    await core.call('posts', { matchId, posts: [cheer(`p${matchId}`, SATURDAY[index][0])] });
  const score = (matchId, minutes, side = 'home') =>
    core.call('moments/mark', { matchId, side, at: minutesAgo(minutes) });
  return { ...core, matchIds, score };
}

describe('the grounds', () => {
  it('give each live match’s score, clock, pulse and best post, and no other match', async () => {
    withoutEncoder();
    const { call, matchIds, score } = await underWay(2);
    for (const minutes of [-90, 200])
      await call('matches/create', {
        match: { home: 'Everton', away: `Side ${minutes}`, kickoff: minutesAgo(minutes) },
      });
    await score(matchIds[1], 3, 'away');
    const grounds = async () => (await call('grounds', {})).grounds;
    await expect.poll(grounds).toMatchObject([
      { matchId: matchIds[0], score: [0, 0], best: { id: `p${matchIds[0]}` } },
      { matchId: matchIds[1], score: [0, 1], best: { id: `p${matchIds[1]}` } },
    ]);
    const [{ clock, pulse }] = await grounds();
    expect(clock).toMatch(/^3\d'$/);
    expect([pulse.length, pulse.reduce((sum, { posts }) => sum + posts, 0)]).toEqual([30, 1]);

    await call('posts', { deletes: [`p${matchIds[0]}`] });
    await call('desk/reject', { matchId: matchIds[1], postId: `p${matchIds[1]}`, version: 1 });
    expect((await grounds()).map(({ best }) => best)).toEqual([undefined, undefined]);
  });

  it('offer the best post that is still undecided, however many are approved', async () => {
    stopClock();
    const desk = await openDesk([...cleanPosts(), ...MORE.map((text, index) => post(`more-${index}`, text))]);
    const { cards } = await desk.call('queue', { matchId: desk.matchId, view: 'reactions' });
    for (const card of cards.slice(0, 5)) await desk.approve(card.post.id);
    expect((await desk.call('grounds', {})).grounds[0].best.id).toBe(cards[5].post.id);
  });

  it('put the latest goal that stands on top, and never a replay’s for a desk that is on a real match', async () => {
    withoutEncoder();
    const { call, matchIds, score } = await underWay(3);
    const goalFor = async (matchId?) => (await call('grounds/goal', { matchId })).goal;
    expect(await goalFor()).toBeUndefined();
    const latest = await score(matchIds[2], 3);
    await score(matchIds[1], 10);
    await score(matchIds[0], -20);
    expect(await goalFor()).toMatchObject({ matchId: matchIds[2], moment: { id: latest.id }, score: [1, 0] });

    const replay = await call('replay/start', { matchId: matchIds[2], alongside: [matchIds[0]], playing: false });
    await call('moments/correct', { matchId: matchIds[2], momentId: latest.id, status: 'overturned' });
    await expect.poll(() => goalFor(replay.matchId)).toMatchObject({ matchId: replay.matchId, kind: 'replay' });
    expect(await goalFor(matchIds[0])).toMatchObject({ matchId: matchIds[1], kind: 'real' });
  });

  it('have the encoder score the heads of ten matches that no desk has opened', async () => {
    const { services, matchIds } = await underWay(10);
    const lanes = () => matchIds.map((id) => readScores(services.db, services.posts.byId(`p${id}`).key)?.lane);
    await expect.poll(lanes, { timeout: 60_000 }).toEqual(Array(10).fill('full'));
  });
});

describe('a day’s matches', () => {
  it('are made from its fixtures in one step, and followed', async () => {
    const kickoff = new Date().toISOString();
    const { call, matchData, matchId, health, untilState } = await startSources({ kickoff });
    matchData.others = [
      { ...matchData.report, id: 7, homeTeam: { name: 'Chelsea FC' }, awayTeam: { name: 'Burnley FC' } },
    ];
    const { matches } = await call('grounds/create', { date: kickoff.slice(0, 10), follow: ['matchData', 'bluesky'] });
    expect(matches).toMatchObject([
      { id: matchId, isNew: false },
      { match: { home: { name: 'Chelsea' } }, isNew: true },
    ]);
    for (const source of ['matchData', 'bluesky']) {
      await untilState(source, 'live');
      expect((await health(source)).matches).toMatchObject(matches.map(({ id }) => ({ matchId: id })));
    }
  });

  it('are all refused for one bad fixture', async () => {
    withoutEncoder();
    const { call } = await startCore();
    const fixtures = [{ match: 'Chelsea v Burnley' }, { match: 'Everton v Everton' }];
    await expect(call('grounds/create', { fixtures })).rejects.toThrow(/^Fixture 2: /);
    await expect(call('grounds/create', {})).rejects.toThrow(/a date or fixtures/);
    expect((await call('matches', {})).matches).toEqual([]);
  });
});
