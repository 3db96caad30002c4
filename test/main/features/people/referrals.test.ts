import { expect, test } from 'vitest';
import { MATCH, post } from '../../../support/core.ts';
import { cleanPosts, openDesk, passSeconds, stopClock } from '../../../support/desk.ts';
import { decideAs, linkFor } from '../../../support/people.ts';

const WAITING = 'It is with the reviewer, and cannot air until it is cleared.';
const BET = post(5, 'Saka has just won my acca, Arsenal are flying');

async function openTeam(more = [], options = {}) {
  stopClock();
  const desk = await openDesk([...cleanPosts(), ...more], options);
  const [editor, reviewer] = [await linkFor(desk, 'editor', 'Priya'), await linkFor(desk, 'reviewer', 'Ruth')];
  return {
    desk,
    editor,
    refer: (postId) => editor.call('desk/refer', { matchId: desk.matchId, postId, note: 'Is this safe?' }),
    answer: (postId, verdict, seen) =>
      decideAs(reviewer, desk, 'desk/answer', postId, { verdict, note: 'I have read it', seen }),
    listed: async () => (await reviewer.call('referrals', {})).referrals.map((it) => [it.post.id, it.state]),
  };
}

test('a referred post leaves the air and the feeds, and airs again only once it is cleared', async () => {
  const { desk, refer, answer, listed } = await openTeam();
  await desk.air('1');
  await desk.approve('2');
  await refer('1');
  await refer('2');
  expect(await desk.onAir()).toBeUndefined();
  expect((await desk.call('desk/showable', {})).items).toEqual([]);
  expect(await desk.feedIds('approved')).toEqual([]);
  expect((await desk.call('presenter', {})).next).toBeUndefined();
  passSeconds(5);
  await expect(desk.take()).rejects.toThrow(WAITING);
  await expect(desk.call('desk/take-preview', {})).rejects.toThrow(WAITING);
  await expect(refer('2')).rejects.toThrow('Already referred by Priya.');

  await answer('2', 'cleared');
  expect(await listed()).toEqual([
    ['1', 'waiting'],
    ['2', 'cleared'],
  ]);
  await desk.take();
  expect(await desk.onAir()).toBe('2');
  const lines = (await desk.log()).filter(({ by }) => by !== 'Console');
  expect(lines.map(({ action, by, postId, detail }) => [action, by, postId, detail])).toEqual([
    ['refer', 'Priya', '1', 'Is this safe?'],
    ['off', 'Priya', '1', 'Referred to the reviewer.'],
    ['refer', 'Priya', '2', 'Is this safe?'],
    ['answer', 'Ruth', '2', 'Cleared: I have read it'],
  ]);
});

test('no approval, release, undo, change of mode or restart gets round a referral', async () => {
  const { desk, refer } = await openTeam([BET], { mode: 'rehearsal' });
  await refer('5');
  await desk.call('desk/mode', { mode: 'live' });
  await expect(desk.release('5', { reason: 'I am the producer' })).rejects.toThrow(WAITING);
  await expect(desk.approve('5')).rejects.toThrow(WAITING);

  await desk.approve('1');
  await desk.reject('1');
  await refer('1');
  await desk.undo();
  await expect(desk.take()).rejects.toThrow(WAITING);

  const restarted = await desk.restart();
  expect((await restarted.view()).rundown).toMatchObject([{ obstacle: WAITING }]);
  await expect(restarted.approve('1')).rejects.toThrow(WAITING);
});

test('a carousel passes over a post that is referred while it plays, and cannot be made with one', async () => {
  const { desk, refer } = await openTeam();
  for (const id of ['1', '2', '3']) await desk.approve(id);
  const itemIds = (await desk.view()).rundown.map(({ id }) => id);
  await desk.call('desk/carousel', { itemIds, seconds: 10 });
  await desk.take();
  await refer('2');
  await expect(desk.call('desk/carousel', { itemIds })).rejects.toThrow(WAITING);
  // In steps, since a clock that jumps looks like a stalled core.
  const taken = async () => (await desk.log()).filter(({ action }) => action === 'take').map(({ postId }) => postId);
  await expect.poll(() => (passSeconds(0.5), taken())).toEqual(['1', '3']);
});

test('its words cannot air in a quotation, a copy or an edit with a new id', async () => {
  const [{ text }] = cleanPosts();
  const quoting = post(6, 'Could not agree more about Arsenal this afternoon', { quoted: { id: '1', text } });
  const { desk, refer, answer } = await openTeam([quoting, post(7, `${text}!`)]);
  await refer('1');
  await expect(desk.approve('6')).rejects.toThrow('The post that it quotes is with the reviewer.');
  await expect(desk.approve('7')).rejects.toThrow('A post with nearly the same words is with the reviewer.');
  await desk.approve('2');
  await desk.receive([post(8, 'Newcastle simply cannot live with Arsenal today', { replaces: ['1'] })]);
  await expect(desk.approve('8')).rejects.toThrow('An earlier version of it is with the reviewer.');
  await refer('8');
  await answer('8', 'cleared');
  await desk.approve('8');
  expect(await desk.rundown()).toEqual(['2', '8']);
});

test('a clearance does not pass to an edit with a new id', async () => {
  const { desk, refer, answer } = await openTeam([]);
  await refer('1');
  await answer('1', 'cleared');
  await desk.receive([post(8, 'Newcastle simply cannot live with Arsenal today', { replaces: ['1'] })]);
  await expect(desk.approve('8')).rejects.toThrow('was cleared, but these words were not. Refer this one too.');
  await refer('8');
  await answer('8', 'cleared');
  await desk.approve('8');
  expect(await desk.rundown()).toEqual(['8']);
});

test('clearing releases the risks, for the words that the reviewer read', async () => {
  const { desk, editor, refer, answer, listed } = await openTeam([BET]);
  await refer('5');
  await answer('5', 'cleared');
  await decideAs(editor, desk, 'desk/approve', '5');
  await expect(answer('5', 'refused')).rejects.toThrow('Already cleared by Ruth.');

  await desk.revise('5', { text: 'Saka has won it for Arsenal, what an afternoon' });
  expect(await listed()).toEqual([['5', 'waiting']]);
  await expect(desk.approve('5')).rejects.toThrow(WAITING);
  const late = { matchId: desk.matchId, postId: '5', version: 1, verdict: 'cleared', note: 'As it was' };
  await expect(desk.call('desk/answer', late)).rejects.toThrow('Read it again');
});

test('a refusal rejects the post, and only a reviewer can take it back', async () => {
  const { desk, editor, refer, answer, listed } = await openTeam();
  await desk.approve('1');
  await Promise.all([refer('1'), refer('2')]);
  await answer('1', 'refused');
  await answer('2', 'refused');
  expect([await desk.rundown(), await desk.queue({ view: 'rejected' })]).toEqual([
    [],
    expect.arrayContaining(['1', '2']),
  ]);
  await decideAs(editor, desk, 'desk/reopen', '1');
  await expect(desk.approve('1')).rejects.toThrow('It was refused by the reviewer.');

  await answer('2', 'cleared', 'refused');
  await desk.approve('2');
  desk.services.posts.erase(['1']);
  expect(await listed()).toEqual([['2', 'cleared']]);
});

test('a clearance does not answer for a quoted post that is referred after it', async () => {
  const quoted = { id: '1', text: cleanPosts()[0].text };
  const { desk, refer, answer } = await openTeam([post(6, 'So true about Arsenal this afternoon', { quoted })]);
  await refer('6');
  await answer('6', 'cleared');
  await desk.air('6');
  await refer('1');
  expect(await desk.onAir()).toBeUndefined();
  await answer('1', 'refused');
  await expect(desk.approve('6')).rejects.toThrow('The post that it quotes was refused by the reviewer.');
});

test('a copy cannot air although its original was referred in another match', async () => {
  const [original] = cleanPosts();
  const { desk } = await openTeam([post(7, `${original.text}!`)]);
  const { id: matchId } = await desk.call('matches/create', { match: { ...MATCH, home: 'Chelsea', away: 'Burnley' } });
  desk.services.intake.receive([original], [matchId]);
  await desk.call('desk/refer', { matchId, postId: '1', note: 'Is this safe?' });
  await expect(desk.approve('7')).rejects.toThrow('A post with nearly the same words is with the reviewer.');
});

test('Suggest leaves out a referred post', async () => {
  const { desk, refer } = await openTeam();
  const suggested = async () =>
    (await desk.call('rundown/suggest', { matchId: desk.matchId, seconds: 120 })).picks.map(({ card }) => card.post.id);
  const [first, ...rest] = await suggested();
  await refer(first);
  expect((await suggested()).toSorted()).toEqual(rest.toSorted());
});
