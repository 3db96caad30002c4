import { beforeEach, expect, test } from 'vitest';
import { atMinute } from '../../../support/core.ts';
import { openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

/** A live desk with post 1 in the main rundown, and posts 2 and 3 prepared for half-time. */
async function prepare() {
  const desk = await openDesk();
  const [, { id: segmentId }] = (await desk.call('desk/segment/add', { name: 'Half-time' })).segments;
  await desk.approve('2', { segmentId });
  await desk.approve('3', { segmentId });
  expect((await desk.view()).preview).toBeUndefined();
  await desk.approve('1');
  return { desk, segmentId, start: (id = segmentId) => desk.call('desk/segment/start', { segmentId: id }) };
}

const staleIn = ({ rundown }) => rundown.map(({ stale }) => stale);

test('a prepared post reaches no output until its segment is current, and ages once, from then', async () => {
  const { desk, start } = await prepare();
  expect([await desk.rundown(), await desk.feedIds('approved')]).toEqual([['1'], ['1']]);
  await desk.call('desk/preview', { itemId: (await desk.view()).otherItems[0].id });
  await expect(desk.take()).rejects.toThrow('“Half-time”, which is not the current rundown');

  passSeconds(40 * 60);
  await start();
  expect((await desk.take()).onAir.graphic.post.id).toBe('2');
  expect(await desk.feedIds('approved')).toEqual(['2', '3']);

  passSeconds(14 * 60);
  expect(staleIn(await start(0))).toEqual([true]);
  expect(staleIn(await start())).toEqual([false, false]);
  passSeconds(2 * 60);
  expect(staleIn(await desk.view())).toEqual([true, true]);
  await expect(
    desk.call('desk/segment/send', { itemId: (await desk.view()).rundown[1].id, segmentId: 0 }),
  ).rejects.toThrow('Approve it again');
});

test('a post that was prepared at another score must be approved again', async () => {
  const { desk, start } = await prepare();
  await desk.call('moments/mark', { matchId: desk.matchId, kind: 'goal', side: 'away', at: atMinute(12) });
  expect((await desk.view()).rundown[0].obstacle).toBeUndefined();
  const { rundown, preview } = await start();
  expect([preview, await desk.feedIds('approved')]).toEqual([undefined, []]);
  expect(rundown[0].obstacle).toMatch('prepared at 0–0, and the score is now 0–1');
  expect((await desk.air('3')).onAir.graphic.post.id).toBe('3');
});

test('each act on segments is logged, and undone in turn', async () => {
  const { desk, segmentId, start } = await prepare();
  const layout = async () => {
    const { segments, currentSegmentId, rundown, otherItems } = await desk.view();
    return [segments, currentSegmentId, ...[rundown, otherItems].map((items) => items.map(({ id }) => id))];
  };
  const acts = {
    'Undid the renaming of “Half-time”.': () => desk.call('desk/segment/rename', { segmentId, name: 'Break' }),
    'Undid the move of @fan_1’s post.': async () =>
      desk.call('desk/segment/send', { segmentId, itemId: (await desk.view()).rundown[0].id }),
    'Undid the filling of the rundown.': () =>
      desk.call('desk/segment/fill', { posts: [{ matchId: desk.matchId, postId: '4', version: 1 }] }),
    'Undid the start of “Break”.': () => start(),
    'Undid the start of “Main”.': () => start(0),
    'Undid the removal of “Break”.': () => desk.call('desk/segment/remove', { segmentId }),
    'Undid the adding of “Full time”.': () => desk.call('desk/segment/add', { name: 'Full time' }),
  };
  const history = [];
  for (const [undone, act] of Object.entries(acts)) {
    history.unshift([undone, await layout()]);
    await act();
  }
  expect((await desk.log()).flatMap(({ action, detail }) => (action === 'segment' ? detail : []))).toEqual([
    'Added “Half-time”.',
    'Renamed “Half-time” to “Break”.',
    'Sent to “Break”.',
    '“Break” is current.',
    '“Main” is current.',
    'Removed “Break”.',
    'Added “Full time”.',
  ]);
  for (const step of history) expect([await desk.undo(), await layout()]).toEqual(step);

  // The start that was undone has not started the clock.
  passSeconds(40 * 60);
  expect(staleIn(await start())).toEqual([false, false]);
});

test('two desks share the segments, and neither undoes what the other has built on', async () => {
  const desk = await openDesk();
  const [, { id: segmentId }] = (await desk.second('desk/segment/add', { name: 'Half-time' })).segments;
  await expect(desk.call('desk/segment/add', { name: 'half-time ' })).rejects.toThrow('already a segment');
  await desk.approve('1', { segmentId });
  await expect(desk.second('desk/undo', {})).rejects.toThrow('too late to undo the adding of “Half-time”');
  await desk.second('desk/segment/start', { segmentId });
  await expect(desk.call('desk/segment/remove', { segmentId })).rejects.toThrow('is current');

  const restarted = await desk.restart();
  expect([(await restarted.view()).currentSegmentId, await restarted.rundown()]).toEqual([segmentId, ['1']]);
  const { segments } = await restarted.call('desk/mode', { mode: 'rehearsal' });
  expect(segments.map(({ name }) => name)).toEqual(['Main']);
  await expect(restarted.call('desk/segment/remove', { segmentId })).rejects.toThrow('no longer there');
});

test('a fill approves the posts that pass, and says why each other does not', async () => {
  const desk = await openDesk();
  await desk.reject('2');
  desk.services.posts.erase(['3']);
  const fill = (ids) =>
    desk.call('desk/segment/fill', { posts: ids.map((postId) => ({ matchId: desk.matchId, postId, version: 1 })) });
  await expect(fill(['2', '3'])).rejects.toThrow('deleted');
  expect((await fill(['1', '2', '3', '4'])).refused).toEqual([
    { postId: '3', why: 'The post has been deleted.' },
    { postId: '2', why: 'Already rejected by Console.' },
  ]);
  expect(await desk.rundown()).toEqual(['1', '4']);
});
