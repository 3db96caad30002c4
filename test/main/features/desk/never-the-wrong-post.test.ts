import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { startAmcpServer } from '../../../support/amcp-server.ts';
import { cleanPosts, openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

const WEIGHTS = {
  approve: 14,
  take: 12,
  'take-preview': 4,
  next: 3,
  wait: 8,
  resume: 4,
  mode: 2,
  restart: 1,
  reject: 1,
  reopen: 2,
  undo: 1,
  block: 1,
  unblock: 1,
  edit: 3,
  rename: 1,
  erase: 1,
  resend: 1,
  clear: 1,
  panic: 1,
  hold: 1,
  tidy: 1,
};
const step = fc.record({
  act: fc.oneof(...Object.entries(WEIGHTS).map(([act, weight]) => ({ arbitrary: fc.constant(act), weight }))),
  postId: fc.constantFrom('1', '2', '3', '4'),
  byHttp: fc.boolean(),
  /** The desk acts on the card that it read earlier, and not on a fresh one. */
  isBehind: fc.integer({ min: 0, max: 4 }).map((roll) => roll === 0),
});

/** Posts 1 and 2 share an author. */
const posts = () =>
  cleanPosts().map((post, _index, [first]) => (post.id === '2' ? { ...post, author: first.author } : post));
const authorOf = (postId) => `@fan_${postId === '2' ? 1 : postId}`;
const wordsOf = ({ text, name }) => `${name}: ${text}`;

/** Plays steps on a real core, keeping its own account of what may be shown. Returns how many live takes there were. */
async function play(steps, amcp) {
  let desk = await openDesk(posts());
  await desk.call('air-settings/update', amcp.settings);
  const { matchId } = desk;
  const approvedLive = new Map();
  const read = new Map();
  let [mode, taken, takes] = ['live', undefined, 0];
  const cancel = (postId) => (approvedLive.delete(postId), taken === postId && (taken = undefined));

  for (const [index, { act, postId, byHttp, isBehind }] of steps.entries()) {
    const { services, access } = desk;
    const refuse = (message, status) => (status < 500 ? new InputError(message) : new Error(message));
    const call = byHttp ? httpClient(access.localOrigin, access.token, { refuse }) : desk.call;
    const stored = services.posts.byId(postId);
    if (stored && !(isBehind && read.has(postId))) read.set(postId, await services.queues.card(matchId, postId));
    const card = read.get(postId);
    const named = { matchId, postId, version: card?.version ?? 1, seen: card?.decision };
    const noteTake = ({ onAir }) => mode === 'live' && ((taken = onAir.graphic.post.id), takes++);
    const plain = (name) => call(`desk/${name}`, {});
    const acts = {
      async approve() {
        await call('desk/approve', { ...named, preview: byHttp });
        if (mode === 'live') approvedLive.set(postId, wordsOf({ ...card.post, ...card.post.author }));
      },
      async take() {
        const { preview } = await desk.view();
        const seen = preview && !isBehind ? { postId: preview.graphic.post.id, version: preview.version } : named;
        const view = await call('desk/take', seen);
        expect(view.onAir.graphic.post.id).toBe(seen.postId);
        noteTake(view);
      },
      'take-preview': () => plain('take-preview').then(noteTake),
      reject: () => call('desk/reject', named).then(() => cancel(postId)),
      reopen: () => call('desk/reopen', named).then(() => mode === 'live' && cancel(postId)),
      async block() {
        await call('desk/block', named);
        for (const { id } of posts()) if (authorOf(id) === authorOf(postId)) cancel(id);
      },
      unblock: () => call('desk/unblock', { author: authorOf(postId) }),
      edit: () => stored && (cancel(postId), desk.revise(postId, { text: `Arsenal are playing well, take ${index}` })),
      rename: () =>
        stored && (cancel(postId), desk.revise(postId, { author: { ...stored.post.author, name: `Name ${index}` } })),
      erase: () => (cancel(postId), services.posts.erase([postId])),
      resend: () => desk.receive(posts()),
      mode: async () => ({ mode } = await call('desk/mode', { mode: mode === 'live' ? 'rehearsal' : 'live' })),
      restart: async () => ((taken = undefined), (desk = await desk.restart())),
      wait: () => passSeconds(isBehind ? 600 : 2),
    };
    try {
      if (['clear', 'panic', 'hold'].includes(act)) taken = undefined;
      await (acts[act] ?? plain)(act);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }

    const [{ graphic }, onAir, approved] = await Promise.all([
      desk.frame(),
      desk.feed('on-air'),
      desk.feed('approved'),
    ]);
    expect([graphic?.post.id, onAir[0]?.id]).toEqual([taken, taken]);
    await expect.poll(() => amcp.showing?.id, { interval: 2 }).toBe(taken);
    for (const shown of [graphic?.post, amcp.showing, ...onAir, ...approved].filter(Boolean))
      expect(wordsOf(shown)).toBe(approvedLive.get(shown.id));
  }
  await desk.close();
  return takes;
}

test('no output ever shows a post that is unapproved, changed, blocked, deleted or from a rehearsal', async () => {
  stopClock();
  const amcp = await startAmcpServer();
  let takes = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 80 }), async (steps) => {
      takes += await play(steps, amcp);
    }),
    { numRuns: 20, endOnFailure: true },
  );
  expect(takes).toBeGreaterThan(20);
});
