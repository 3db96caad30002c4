import { describe, expect, it } from 'vitest';
import { KICKOFF, atMinute, importPosts, post, startCore, startDemo } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { createMatches, postIdsIn } from '../../../support/saturday.ts';

/** A paused replay of the demo match. */
async function replaying() {
  withoutEncoder();
  const core = await startDemo();
  const { call, services } = core;
  const [demo] = (await call('matches', {})).matches;
  await services.intake.judgeOf(demo.id).extend([]);
  const replay = await call('replay/start', { matchId: demo.id, playing: false });
  const timesIn = (matchId) =>
    services.db.column('SELECT time_ms FROM match_posts WHERE match = ? ORDER BY 1', matchId);

  /** Resolves once exactly the posts up to the position are in the rehearsal, and judged. */
  async function seek(control) {
    const state = await call('replay/control', control);
    const due = timesIn(demo.id).filter((timeMs) => timeMs <= state.positionMs);
    await expect.poll(() => timesIn(state.matchId)).toEqual(due);
    await services.intake.judgeOf(state.matchId).extend([]);
    return state;
  }
  const kinds = async () => (await call('matches', {})).matches.map(({ kind }) => kind).toSorted();
  return { ...core, demo, replay, seek, timesIn, kinds, goals: replay.cues.filter(({ kind }) => kind === 'goal') };
}

describe('a replay', () => {
  it('opens a rehearsal match just before kick-off, with nothing of what is to come', async () => {
    const { call, replay, seek, demo } = await replaying();
    await seek({});
    expect(replay).toMatchObject({ originalId: demo.id, clock: 'Pre-match', playing: false });
    expect((await call('settings', {})).openMatchId).toBe(replay.matchId);
    expect(await call('match', { matchId: replay.matchId })).toMatchObject({
      kind: 'replay',
      score: [0, 0],
      match: { events: [] },
    });
    expect((await call('moments', { matchId: replay.matchId })).moments).toEqual([]);
  });

  it('jumps to just before a goal, which shows only once it has happened', async () => {
    const { call, seek, goals } = await replaying();
    expect(goals).toHaveLength(2);
    const { matchId, positionMs } = await seek({ momentId: goals[1].momentId });
    expect((await call('match', { matchId })).score).toEqual([1, 0]);
    await seek({ positionMs: positionMs + 120_000 });
    expect((await call('match', { matchId })).score).toEqual([2, 0]);
  });

  it('shows no moment from later, at any point of the match', async () => {
    const { call, seek, replay, demo } = await replaying();
    for (let positionMs = replay.positionMs; positionMs < replay.toMs; positionMs += 150_000) {
      const { moments } = await call('moments', { matchId: (await seek({ positionMs })).matchId });
      expect(moments.filter(({ at }) => Date.parse(at) > positionMs)).toEqual([]);
    }
    const { matchId } = await seek({ positionMs: Number.MAX_SAFE_INTEGER });
    expect(await call('moments', { matchId })).toEqual(await call('moments', { matchId: demo.id }));
  });

  it('forgets what it has shown when it seeks back', async () => {
    const { call, seek, goals, replay, kinds } = await replaying();
    await seek({ positionMs: replay.toMs });
    const { matchId } = await seek({ momentId: goals[0].momentId });
    expect((await call('match', { matchId })).score).toEqual([0, 0]);
    expect((await call('settings', {})).openMatchId).toBe(matchId);
    await expect.poll(kinds).toEqual(['replay', 'sample']);
  });

  it('plays to the end and stops there, with every post', async () => {
    const { call, seek, replay, demo, timesIn } = await replaying();
    await seek({ positionMs: replay.toMs - 30_000 });
    await call('replay/control', { playing: true, speed: 60 });
    await expect
      .poll(async () => (await call('replay', {})).replay)
      .toMatchObject({ playing: false, positionMs: replay.toMs });
    await expect.poll(() => timesIn(replay.matchId)).toEqual(timesIn(demo.id));
    await expect(call('replay/control', { speed: 61 })).rejects.toThrow(/speed/);
  });

  it('leaves the stored match whole when it stops, and opens it again', async () => {
    const { call, seek, replay, demo, kinds, timesIn } = await replaying();
    await seek({ positionMs: replay.toMs });
    await call('replay/stop', {});
    expect(await kinds()).toEqual(['sample']);
    expect(timesIn(demo.id)).toHaveLength(demo.posts);
    expect((await call('settings', {})).openMatchId).toBe(demo.id);
    await expect(call('replay/control', { playing: true })).rejects.toThrow('No replay is running.');
  });

  it('is gone after a restart', async () => {
    const { close, home, seek, demo } = await replaying();
    await seek({});
    await close();
    const { call } = await startCore(home);
    await expect.poll(async () => (await call('matches', {})).matches).toEqual([demo]);
    expect(await call('replay', {})).toEqual({ replay: undefined });
  });

  it('ends when its match is deleted, and leaves no post behind', async () => {
    const { call, seek, replay, demo, kinds, services } = await replaying();
    await seek({ positionMs: replay.toMs });
    await call('matches/delete', { matchId: demo.id });
    await expect.poll(kinds).toEqual([]);
    expect(services.db.column('SELECT id FROM posts')).toEqual([]);
    expect((await call('settings', {})).openMatchId).toBeNull();
  });

  it('takes no live posts, and needs dated ones', async () => {
    const core = await replaying();
    const { matchId } = core.replay;
    await expect(core.call('sources/start', { source: 'feed', matchId })).rejects.toThrow(/cannot go into a replay/);
    const undated = await importPosts(core, [post(1, 'Arsenal', { createdAt: undefined })]);
    await expect(core.call('replay/start', { matchId: undated })).rejects.toThrow(/no dated posts/);
  });
});

describe('a replay of several matches', () => {
  async function storedDay() {
    withoutEncoder();
    const core = await startCore();
    const matchIds = await createMatches(core, 3, KICKOFF);
    for (const [index, matchId] of matchIds.entries()) {
      const minutes = [1, 20, 40 + index];
      const posts = minutes.map((minute) => post(`m${index}-${minute}`, 'Come on', { createdAt: atMinute(minute) }));
      await core.call('posts', { matchId, posts });
    }
    return { ...core, matchIds };
  }

  it('keeps them on one clock, through a jump to a moment of any of them and a seek back', async () => {
    const core = await storedDay();
    const { call, matchIds } = core;
    await call('moments/mark', { matchId: matchIds[2], at: atMinute(30) });
    const { cues } = await call('replay/start', { matchId: matchIds[0], alongside: matchIds, playing: false });
    const counts = ({ matches }) => matches.map(({ matchId }) => postIdsIn(core, matchId).length);
    expect(cues).toMatchObject([{ originalId: matchIds[2], kind: 'goal' }]);
    const jumped = await call('replay/control', cues[0]);
    await expect.poll(() => counts(jumped)).toEqual([2, 2, 2]);
    const late = await call('replay/control', { positionMs: Date.parse(atMinute(41)) });
    await expect.poll(() => counts(late)).toEqual([3, 3, 2]);
    const early = await call('replay/control', { positionMs: Date.parse(atMinute(5)) });
    await expect.poll(() => counts(early)).toEqual([1, 1, 1]);

    await call('settings/update', { openMatchId: early.matches[1].matchId });
    await call('replay/stop', {});
    expect((await call('matches', {})).matches.map(({ id }) => id).toSorted()).toEqual(matchIds);
    expect((await call('settings', {})).openMatchId).toBe(matchIds[1]);
  });

  it('refuses a match of another day, and leaves nothing behind', async () => {
    const { call, matchIds } = await storedDay();
    const kickoff = atMinute(24 * 60);
    const { id } = await call('matches/create', { match: { home: 'Brentford', away: 'Watford', kickoff } });
    await call('posts', { matchId: id, posts: [post('sunday', 'Come on', { createdAt: kickoff })] });
    await expect(call('replay/start', { matchId: matchIds[0], alongside: [id] })).rejects.toThrow(/within 12 hours/);
    expect((await call('matches', {})).matches).toHaveLength(4);
  });
});
