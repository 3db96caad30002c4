import { beforeEach, describe, expect, test } from 'vitest';
import { post } from '../../../support/core.ts';
import { cleanPosts, openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

describe('rule 2: approve is not take', () => {
  test('an approval joins the rundown and fills the preview, and only a take airs it', async () => {
    const desk = await openDesk();
    await desk.approve('1');
    const { preview, onAir } = await desk.approve('2');
    expect([preview.graphic.post.id, onAir, await desk.onAir()]).toEqual(['1', undefined, undefined]);
    const taken = await desk.take();
    expect([await desk.onAir(), taken.preview.graphic.post.id]).toEqual(['1', '2']);
  });

  test('a post that is not approved cannot be taken', async () => {
    const desk = await openDesk();
    await expect(desk.call('desk/take', { postId: '1', version: 1 })).rejects.toThrow('Nothing is in preview');
  });
});

describe('rule 3: a take names the post and version in preview', () => {
  test('it is refused if another desk has changed the post or the template', async () => {
    const desk = await openDesk();
    const { preview } = await desk.approve('1');
    await desk.approve('2');
    const take = (named) => desk.call('desk/take', { postId: '1', version: 1, cue: preview.cue, ...named });
    await expect(take({ version: 2 })).rejects.toThrow('The preview has changed');
    await desk.second('desk/template', { template: 'card' });
    await expect(take()).rejects.toThrow('The preview has changed');
    await desk.second('desk/next', {});
    await expect(take({ cue: undefined })).rejects.toThrow('The preview has changed');
    expect(await desk.onAir()).toBeUndefined();
  });

  test('it is refused within a second of the last take', async () => {
    const desk = await openDesk();
    await desk.approve('1');
    await desk.approve('2');
    await desk.take();
    passSeconds(0.9);
    await expect(desk.take()).rejects.toThrow('less than a second');
    passSeconds(0.1);
    await desk.take();
    expect(await desk.onAir()).toBe('2');
  });

  test('a button takes only a preview that has stood still, so a double press airs one post', async () => {
    const desk = await openDesk();
    await desk.approve('1');
    await desk.approve('2');
    await expect(desk.second('desk/take-preview', {})).rejects.toThrow('changed less than a second ago');
    passSeconds(1);
    const presses = await Promise.allSettled([1, 2].map(() => desk.second('desk/take-preview', {})));
    expect(presses.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await desk.onAir()).toBe('1');
  });
});

describe('two desks', () => {
  test('a preview that another desk chose must stand for a second', async () => {
    const desk = await openDesk();
    await desk.approve('1');
    await desk.approve('2');
    await desk.second('desk/next', {});
    await expect(desk.take()).rejects.toThrow('changed less than a second ago');
    await desk.call('desk/template', { template: 'card' });
    passSeconds(0.9);
    await expect(desk.take()).rejects.toThrow('changed less than a second ago');
    passSeconds(0.1);
    expect((await desk.take()).onAir.graphic.post.id).toBe('2');
  });

  test('for three seconds after one takes, the other is refused and told who took', async () => {
    const desk = await openDesk();
    await desk.approve('2');
    await desk.air('1');
    passSeconds(2.9);
    for (const [name, input] of [
      ['desk/take', { postId: '2', version: 1 }],
      ['desk/take', { postId: '1', version: 1 }],
      ['desk/take-preview', {}],
    ])
      await expect(desk.second(name, input)).rejects.toThrow('Another desk, Console, has just taken');
    passSeconds(0.1);
    await desk.second('desk/take', { postId: '2', version: 1 });
    expect(await desk.onAir()).toBe('2');
  });
});

describe('rule 4: one keystroke is panic', () => {
  test('it empties the overlay, both feeds and the preview, and the state records it', async () => {
    const desk = await openDesk();
    await desk.approve('2');
    await desk.air('1');
    await desk.second('desk/panic', {});
    expect(await desk.frame()).toMatchObject({ cut: true });
    expect([await desk.onAir(), await desk.feed('on-air'), await desk.feed('approved')]).toEqual([undefined, [], []]);
    const { panic, onAir, preview } = await desk.view();
    expect([panic.by, onAir, preview]).toEqual(['127.0.0.1', undefined, undefined]);
    await desk.call('desk/resume', {});
    expect([await desk.onAir(), await desk.feedIds('approved')]).toEqual([undefined, ['2']]);
  });

  test('the post that was on air goes back to review, and is in no feed at the next take', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.call('desk/panic', {});
    await desk.air('2');
    expect([await desk.rundown(), await desk.feedIds('approved')]).toEqual([['2'], ['2']]);
    expect(await desk.queue()).toContain('1');
    expect(await desk.log({ search: 'withdraw' })).toMatchObject([{ postId: '1', detail: 'Panic.' }]);
  });

  test('a take after it is told why the preview is empty, and how to fill it', async () => {
    const desk = await openDesk();
    await desk.approve('2');
    await desk.air('1');
    const { noPreview } = await desk.call('desk/panic', {});
    expect(noPreview).toBe(
      'Nothing is in preview since the panic by Console. Choose a post in the rundown, then take.',
    );
    await expect(desk.second('desk/take', { postId: '2', version: 1 })).rejects.toThrow(noPreview);
  });

  test('it works when the disk does not, and is logged once the disk is back', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.approve('2');
    passSeconds(2);
    desk.services.db.sqlite.pragma('query_only = ON');
    await expect(desk.take()).rejects.toThrow('the disk is full or failing');
    expect(await desk.onAir()).toBe('1');
    await desk.call('desk/panic', {});
    expect(await desk.onAir()).toBeUndefined();
    expect((await desk.call('status', {})).fault).toContain('as-run log');
    desk.services.db.sqlite.pragma('query_only = OFF');
    await desk.call('desk/resume', {});
    const actions = (await desk.log({ airOnly: true })).map(({ action }) => action);
    expect(actions).toEqual(['mode', 'take', 'panic', 'off', 'resume']);
  });
});

describe('rule 6: every filtered post can be found, with its reason', () => {
  test('a held post is listed with its reason, and can be approved only once it is released', async () => {
    const desk = await openDesk([post('off', 'My sourdough has finally risen this morning')]);
    const { cards } = await desk.call('queue', { matchId: desk.matchId, view: 'held' });
    expect(cards.map(({ held }) => held)).toEqual([['irrelevant']]);
    await expect(desk.approve('off')).rejects.toThrow('It is held (irrelevant). Release it first.');
    await desk.release('off');
    expect(await desk.queue()).toEqual(['off']);
    await desk.air('off');
    expect(await desk.onAir()).toBe('off');
  });

  test('a rejected post is listed, and its rejection can be undone', async () => {
    const desk = await openDesk();
    await desk.reject('1');
    expect(await desk.queue({ view: 'rejected' })).toEqual(['1']);
    await expect(desk.approve('1')).rejects.toThrow('It is rejected');
    await desk.call('desk/undo', {});
    expect(await desk.queue()).toContain('1');
  });
});

test('rule 7: a rank is advice, so the best-ranked post waits for an editor and the worst may air', async () => {
  const desk = await openDesk();
  const ranked = await desk.queue();
  expect([await desk.rundown(), await desk.feed('approved')]).toEqual([[], []]);
  await desk.air(ranked.at(-1));
  expect(await desk.onAir()).toBe(ranked.at(-1));
});

describe('the rundown', () => {
  test('it can be reordered, and next and previous go round what has not aired', async () => {
    const desk = await openDesk();
    for (const id of ['1', '2', '3']) await desk.approve(id);
    await desk.call('desk/move', { itemId: (await desk.view()).rundown[2].id, to: 1 });
    expect(await desk.rundown()).toEqual(['1', '3', '2']);
    await desk.take();
    const stepped = [];
    for (const name of ['desk/next', 'desk/next', 'desk/previous'])
      stepped.push((await desk.call(name, {})).preview.graphic.post.id);
    expect(stepped).toEqual(['2', '3', '2']);
  });

  test('a post is known to have aired after it is approved afresh, and after a restart', async () => {
    const first = await openDesk();
    await first.air('1');
    const atMs = Date.now();
    await first.reopen('1');
    const desk = await first.restart();
    expect((await desk.approve('1')).preview.warnings).toEqual([expect.stringContaining('It has aired before, at ')]);
    expect((await desk.call('desk/aired', {})).posts).toEqual([{ postId: '1', atMs }]);
    await desk.call('desk/mode', { mode: 'rehearsal' });
    expect((await desk.call('desk/aired', {})).posts).toEqual([]);
  });

  test('tidying drops what has aired, but not what is on air', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.air('2');
    await desk.approve('3');
    await desk.call('desk/tidy', {});
    expect([await desk.rundown(), await desk.onAir()]).toEqual([['2', '3'], '2']);
  });

  test('when it is full an aired post makes room, and a waiting one never does', async () => {
    const posts = Array.from({ length: 102 }, (_, id) => post(id, cleanPosts()[0].text));
    const desk = await openDesk(posts);
    await desk.air('0');
    await desk.call('desk/clear', {});
    for (const { id } of posts.slice(1, 101)) await desk.approve(id);
    expect(await desk.rundown()).not.toContain('0');
    await expect(desk.approve('101')).rejects.toThrow('The rundown is full');
  });
});

describe('rule 26: buttons and second desks show the core’s state', () => {
  test('a second desk and a button read what the first desk did', async () => {
    const desk = await openDesk();
    await desk.approve('2');
    const lamp = async () => Buffer.from(await (await fetch(desk.outputUrl('tally.png'))).arrayBuffer());
    const ready = await lamp();
    await desk.air('1');
    expect(await desk.second('desk', {})).toEqual(await desk.view());
    expect(await desk.second('desk/tally', {})).toEqual({
      mode: 'live',
      state: 'on-air',
      onAir: '@fan_1',
      preview: '@fan_2',
      obstacle: '',
      waiting: 1,
    });
    expect(await lamp()).not.toEqual(ready);
  });

  test('when two desks act on one post, one wins and the other is told who', async () => {
    const desk = await openDesk();
    const request = { matchId: desk.matchId, postId: '1', version: 1 };
    const results = await Promise.allSettled([desk.call('desk/approve', request), desk.second('desk/reject', request)]);
    const refusals = results.flatMap(({ reason }) => reason?.message ?? []);
    expect(refusals).toEqual([expect.stringMatching(/^Already (approved by Console|rejected by 127.0.0.1)/)]);
    expect(await desk.rundown()).toEqual(results[0].status === 'fulfilled' ? ['1'] : []);
  });
});
