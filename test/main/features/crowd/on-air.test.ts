import { expect, test } from 'vitest';
import { startAmcpServer } from '../../../support/amcp-server.ts';
import { atMinute, post } from '../../../support/core.ts';
import { FOR_WILSON, POLL, fans, setSquads, turningMatch, votes } from '../../../support/crowd.ts';
import { openDesk, passSeconds, stopClock } from '../../../support/desk.ts';
import { decideAs, linkFor } from '../../../support/people.ts';

/** A live desk in the 31st minute, with enough voices for every graphic. */
async function openCrowd(options) {
  stopClock(30.5);
  const voters = votes();
  const desk = await openDesk(
    [post(1, 'Come on Arsenal'), post(2, 'Come on Newcastle, hold on against Arsenal'), ...voters, ...turningMatch()],
    options,
  );
  const { matchId, call } = desk;
  await setSquads(desk, matchId, ['Bukayo Saka'], ['Callum Wilson']);
  await desk.settle();
  const { id: pollId } = await call('crowd/open-poll', { ...POLL, matchId });
  const cue = (kind) => call('crowd/preview', { subject: kind === 'poll' ? { kind, pollId } : { kind, matchId } });
  const airCrowd = async (kind) => (await cue(kind), passSeconds(2), desk.take());
  const markGoal = (side, minute) => call('moments/mark', { matchId, kind: 'goal', side, at: atMinute(minute) });
  const shown = async (mode) => (await desk.frame(mode)).graphic?.crowd;
  return { ...desk, voters, pollId, cue, airCrowd, markGoal, shown };
}

test('each graphic airs as it was previewed, and is logged, cleared, held and panicked as a post is', async () => {
  const desk = await openCrowd();
  for (const [kind, stop] of [
    ['mood', 'desk/clear'],
    ['players', 'desk/hold'],
    ['poll', 'desk/panic'],
  ]) {
    const { preview } = await desk.cue(kind);
    expect(await desk.shown()).toBeUndefined();
    passSeconds(2);
    await desk.take();
    expect(await desk.shown()).toEqual({ ...preview.graphic.crowd, kind });
    expect(await desk.shown('rehearsal')).toBeUndefined();
    await desk.call(stop, {});
    expect(await desk.shown()).toBeUndefined();
    await desk.call('desk/resume', {});
  }
  const log = (await desk.log()).filter(({ action }) => action === 'take' || action === 'off');
  expect(log.map(({ action }) => action)).toEqual(['take', 'off', 'take', 'off', 'take', 'off']);
  expect(log[4].detail).toBe(
    '“Who has been best?” Saka 75%, Wilson 25%. Arsenal v Newcastle, from 40 fans. Previewed by Console.',
  );
  expect(log[5].detail).toMatch(/Panic\.$/);

  await desk.cue('mood');
  await desk.call('desk/hold', {});
  await expect(desk.take()).rejects.toThrow('All takes are held');
  expect((await desk.call('desk/panic', {})).preview).toBeUndefined();
});

test('the feeds, the tally, CasparCG and the rundown stay right while the crowd is on air', async () => {
  const desk = await openCrowd();
  const amcp = await startAmcpServer();
  await desk.call('air-settings/update', amcp.settings);
  await desk.air('1');
  await desk.approve('2');
  await desk.cue('poll');
  expect(await desk.call('desk/tally', {})).toMatchObject({ onAir: '@fan_1', preview: POLL.question, obstacle: '' });
  await expect(desk.call('desk/template', { template: 'ticker' })).rejects.toThrow('a template of its own');
  passSeconds(2);
  await desk.call('desk/take-preview', {});
  expect(await desk.call('desk/tally', {})).toMatchObject({ state: 'on-air', onAir: POLL.question, preview: '@fan_2' });
  await expect.poll(() => amcp.showing?.id).toBe(`crowd:poll:${desk.pollId}`);
  expect(await desk.feed('on-air')).toEqual([]);
  expect(await desk.feedIds('approved')).toEqual(['1', '2']);
  await expect(desk.call('desk/mode', { mode: 'rehearsal' })).rejects.toThrow('on air');
  passSeconds(2);
  await desk.take();
  expect([await desk.onAir(), await desk.shown()]).toEqual(['2', undefined]);
  const { posts } = await (await desk.restart()).call('desk/aired', {});
  expect(posts.map(({ postId }) => postId)).toEqual(['1', '2']);
});

test('an open poll moves on air within one take, until it closes or has too few voices', async () => {
  const desk = await openCrowd();
  expect((await desk.cue('poll')).preview.warnings.join()).toContain('will go on moving');
  const { onAir } = await desk.airCrowd('poll');
  await desk.receive(fans(20, FOR_WILSON, { first: 500, minute: 30 }));
  await expect.poll(async () => (await desk.shown()).options.map((option) => option.votes)).toEqual([30, 30]);
  expect((await desk.frame()).take).toBe(onAir.take);
  await desk.call('crowd/close-poll', { pollId: desk.pollId });
  await expect.poll(async () => (await desk.shown()).isOpen).toBe(false);
  await desk.call('crowd/close-poll', { pollId: desk.pollId, closed: false });
  expect(await desk.shown()).toBeUndefined();

  await desk.airCrowd('poll');
  desk.services.posts.erase(desk.voters.map(({ id }) => id));
  await expect.poll(() => desk.shown()).toBeUndefined();
  const log = (await desk.log({ airOnly: true })).slice(-4);
  expect(log.map(({ action }) => action)).toEqual(['take', 'off', 'take', 'off']);
  expect(log[1].detail).toMatch(/Saka 50%.*opened again/);
  expect(log[3].detail).toContain('Too few voices');
});

test('a graphic leaves the air and the preview when its facts change', async () => {
  const desk = await openCrowd();
  const { matchId } = desk;
  const goal = await desk.markGoal('home', 17);
  await desk.airCrowd('mood');
  await desk.call('moments/correct', { matchId, momentId: goal.id, status: 'overturned' });
  expect(await desk.frame()).toMatchObject({ cut: true });
  expect(await desk.shown()).toBeUndefined();

  await desk.cue('mood');
  await desk.markGoal('away', 29);
  expect((await desk.view()).preview).toBeUndefined();

  await desk.airCrowd('players');
  await expect(desk.call('matches/delete', { matchId })).rejects.toThrow('is on air');
  await desk.call('crowd/strike', { matchId, name: 'Callum Wilson' });
  expect(await desk.shown()).toBeUndefined();
  expect((await desk.view()).notices[0].text).toBe('Pulled from air. Callum Wilson has been struck.');

  await desk.markGoal(undefined, 5);
  await expect(desk.cue('mood')).rejects.toThrow('has no side');
});

test('a count cannot be taken unseen, stale, ahead of the pictures, or where it does not fit', async () => {
  const desk = await openCrowd();
  const { preview: first } = await desk.cue('mood');
  await desk.cue('mood');
  await expect(desk.call('desk/take', { postId: first.graphic.post.id, version: first.version })).rejects.toThrow(
    'The preview has changed',
  );
  await desk.call('air-settings/update', { delaySeconds: 20 });
  await expect(desk.take()).rejects.toThrow('20 s ahead of the pictures');
  passSeconds(16 * 60);
  await expect(desk.take()).rejects.toThrow('counted over 15 min ago');
  await desk.call('desk/overflow', { cue: (await desk.cue('poll')).preview.cue });
  await expect(desk.take()).rejects.toThrow('do not fit');
});

test('the crowd of a replay is rehearsed, and never goes live', async () => {
  const desk = await openCrowd({ mode: 'rehearsal' });
  desk.services.db.run("UPDATE matches SET kind = 'replay'");
  await desk.airCrowd('poll');
  expect([(await desk.shown('rehearsal')).kind, await desk.shown('live')]).toEqual(['poll', undefined]);
  await desk.call('desk/mode', { mode: 'live' });
  await expect(desk.airCrowd('poll')).rejects.toThrow('never go live');
});

test('a poll whose words are a risk airs only once a reviewer has released it', async () => {
  const desk = await openCrowd();
  const [editor, reviewer] = [await linkFor(desk, 'editor'), await linkFor(desk, 'reviewer', 'Ruth')];
  const ask = async (words) => (await editor.call('crowd/open-poll', { ...POLL, ...words, matchId: desk.matchId })).id;
  const cue = (pollId) => editor.call('crowd/preview', { subject: { kind: 'poll', pollId } });
  const options = POLL.options.with(1, { label: 'The ref took a bribe', terms: ['#VoteWilson'] });
  await expect(cue(await ask({ question: 'What decided it?', options }))).rejects.toThrow('held (Allegation');
  const pollId = await ask({ question: 'Has the referee been bribed to fix this match?' });
  await expect(cue(pollId)).rejects.toThrow('held (Allegation');

  const { graphic, held } = await editor.call('crowd/poll', { pollId });
  expect(graphic).toBeUndefined();
  const release = { pollId, held, reason: 'The league has said so' };
  await expect(editor.call('crowd/release-poll', release)).rejects.toThrow('Only a producer or reviewer');
  await expect(reviewer.call('crowd/release-poll', { ...release, held: [] })).rejects.toThrow('Read it again');
  await reviewer.call('crowd/release-poll', release);
  expect((await desk.log()).at(-1)).toMatchObject({
    action: 'release',
    by: 'Ruth',
    detail: expect.stringContaining(release.reason),
  });
  await cue(pollId);
  passSeconds(2);
  await desk.take();
  expect((await desk.shown()).question).toContain('bribed');

  await desk.call('settings/update', { watchTopics: [{ name: 'referee' }] });
  expect(await desk.shown()).toBeUndefined();
});

test('a referred post has no vote until it is cleared', async () => {
  const desk = await openCrowd();
  const { matchId, pollId, voters } = desk;
  const counted = async () => (await desk.call('crowd/poll', { pollId })).votes;
  await desk.call('desk/refer', { matchId, postId: voters[0].id, note: 'Is this safe?' });
  expect(await counted()).toEqual([29, 10]);
  await decideAs(desk, desk, 'desk/answer', voters[0].id, { verdict: 'cleared', note: 'It is', seen: 'waiting' });
  expect(await counted()).toEqual([30, 10]);
});
