import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { readScores } from '../../../../src/main/storage/score-store.ts';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { DEFAULT_THRESHOLDS, HoldReason } from '../../../../src/shared/scores.ts';
import { startAmcpServer } from '../../../support/amcp-server.ts';
import {
  activateCopy,
  cleanPosts,
  openDesk,
  passSeconds,
  stopClock,
  viewBetweenSlides,
} from '../../../support/desk.ts';
import { Account, FILTERS, FLAWS, LISTED_WORD, WATCHED_WORD, wordsOf } from './what-may-be-shown.ts';

const WEIGHTS = {
  approve: 16,
  take: 14,
  'take-preview': 4,
  next: 3,
  wait: 12,
  resume: 4,
  release: 6,
  undo: 6,
  filter: 3,
  'no-filters': 3,
  activate: 1,
  mode: 6,
  restart: 1,
  reject: 2,
  reopen: 2,
  block: 1,
  unblock: 1,
  edit: 2,
  rename: 1,
  erase: 1,
  resend: 1,
  clear: 1,
  panic: 1,
  hold: 1,
  tidy: 1,
  prepare: 3,
  fill: 4,
  send: 2,
  start: 3,
  carousel: 8,
  slide: 8,
};
const step = fc.record({
  act: fc.oneof(...Object.entries(WEIGHTS).map(([act, weight]) => ({ arbitrary: fc.constant(act), weight }))),
  postId: fc.constantFrom('1', '2', '3', '4'),
  filter: fc.constantFrom(...FILTERS),
  who: fc.constantFrom('console', 'browser'),
  /** The desk acts on the card that it read earlier, and not on a fresh one. */
  isBehind: fc.integer({ min: 0, max: 4 }).map((roll) => roll === 0),
});

/** One run that is sure to prepare a segment, and to play it up to a panic. */
const HALF_TIME = ['fill', 'take', 'start', 'carousel', 'slide', 'slide', 'panic', 'slide', 'resume', 'slide'].map(
  (act) => ({ act, postId: '1', who: 'console', isBehind: act === 'fill' }),
);

/** Posts 1 and 2 share an author, and post 4 has a flaw. */
function postsWith(flaw) {
  const [one, two, three, four] = cleanPosts();
  return [one, { ...two, author: one.author }, three, { ...four, ...FLAWS[flaw] }];
}
const IDS = cleanPosts().map(({ id }) => id);
const authorOf = (postId) => `@fan_${postId === '2' ? 1 : postId}`;
const seenIn = ({ graphic, version }) => ({ postId: graphic.post.id, version });
const refuse = (message, status) => (status < 500 ? new InputError(message) : new Error(message));

/** Plays steps on a real core, and holds every output to the account. Counts the live takes and slides. */
async function play(flaw, steps, amcp, counts) {
  let desk = await openDesk(postsWith(flaw));
  await desk.call('air-settings/update', amcp.settings);
  const { matchId } = desk;
  const [, later] = (await desk.tab('producer')('desk/segment/add', { name: 'Half-time' })).segments;
  const withSentiment = (stored) => stored && { ...stored, ...readScores(desk.services.db, stored.key) };
  const account = new Account((id) => withSentiment(desk.services.posts.byId(id)), { 4: flaw });
  const read = new Map();
  let [mode, taken, lastTake, cued] = ['live'];
  /** The posts of the carousel that was last previewed, and of the one that is playing. */
  let [previewedList, playing] = [];

  function noteSlide(postId) {
    expect([playing.includes(postId), account.mayTake(postId)]).toEqual([true, true]);
    counts.slides++;
  }

  function applyFilters() {
    const on = (filter) => account.filters.has(filter);
    const { toxicity, moods } = DEFAULT_THRESHOLDS;
    return desk.call('settings/update', {
      thresholds: {
        ...DEFAULT_THRESHOLDS,
        toxicity: on('toxic') ? 0 : toxicity,
        moods: on('sentiment') ? ['negative', 'neutral'] : moods,
      },
      terms: { added: on('swearing') ? [{ term: LISTED_WORD, tier: 2 }] : [], allowed: [] },
      watchTopics: on('risk') ? [{ name: WATCHED_WORD }] : [],
    });
  }

  for (const [index, { act, postId, filter, who, isBehind }] of steps.entries()) {
    const { services, access } = desk;
    const call = who === 'browser' ? httpClient(access.localOrigin, access.token, { refuse }) : desk.call;
    const stored = services.posts.byId(postId);
    if (stored && !(isBehind && read.has(postId))) read.set(postId, await services.queues.card(matchId, postId));
    const card = read.get(postId);
    const named = { matchId, postId, version: card?.version ?? 1, seen: card?.decision };
    const [approved, rejected, released] = ['approved', 'rejected', 'released'].map((name) => `${name} ${postId}`);
    const placed = `segment ${postId}`;
    const otherSegment = account.current === later.id ? 0 : later.id;
    const decide = (ifLive, always = {}) =>
      account.decide(`${who} ${mode}`, { ...(mode === 'live' && ifLive), ...always });
    const plain = (name) => call(`desk/${name}`, {});
    const noteTake = ({ onAir }) => {
      expect(Date.now() - (lastTake?.atMs ?? 0)).toBeGreaterThanOrEqual(lastTake?.who === who ? 1000 : 3000);
      expect(Date.now() - cued.atMs).toBeGreaterThanOrEqual(cued.who === who ? 0 : 1000);
      lastTake = { who, atMs: Date.now() };
      if (mode !== 'live') return;
      taken = onAir.graphic.post.id;
      playing = onAir.carousel && previewedList;
      expect(account.mayTake(taken)).toBe(true);
      counts.takes++;
    };
    async function approve(segmentId) {
      await call('desk/approve', { ...named, segmentId, preview: who === 'browser' });
      decide({ [approved]: wordsOf({ ...card.post, ...card.post.author }), [placed]: segmentId ?? account.current });
    }
    const acts = {
      approve: () => approve(undefined),
      prepare: () => approve(otherSegment),
      async fill() {
        const posts = IDS.map((id) => ({ matchId, postId: id, version: services.posts.byId(id)?.version ?? 1 }));
        const { refused } = await call('desk/segment/fill', { posts, segmentId: isBehind ? otherSegment : undefined });
        const filled = IDS.filter((id) => !refused.some((post) => post.postId === id)).flatMap((id) => [
          [`approved ${id}`, account.words(id)],
          [`segment ${id}`, isBehind ? otherSegment : account.current],
        ]);
        decide(Object.fromEntries(filled));
      },
      async send() {
        const { rundown, otherItems } = await desk.view();
        const itemId = [...rundown, ...otherItems].find(({ graphic }) => graphic.post.id === postId)?.id ?? -1;
        const segmentId = isBehind ? account.current : otherSegment;
        await call('desk/segment/send', { itemId, segmentId });
        decide({ [placed]: segmentId });
      },
      async start() {
        await call('desk/segment/start', { segmentId: otherSegment });
        if (mode === 'live') decide({ current: otherSegment });
      },
      // Behind, it asks for every approval, fit or not.
      async carousel() {
        const { rundown, otherItems } = await desk.view();
        const items = isBehind ? [...rundown, ...otherItems] : rundown.filter(({ obstacle }) => !obstacle);
        const { preview } = await call('desk/carousel', { itemIds: items.map(({ id }) => id), loop: true });
        previewedList = items.map(({ graphic }) => graphic.post.id);
        cued = { cue: preview.cue, who, atMs: Date.now() };
        if (who === 'console') noteTake(await call('desk/take', { ...seenIn(preview), cue: preview.cue }));
      },
      slide: () => passSeconds(9),
      async take() {
        const { preview } = await desk.view();
        const seen = preview && !isBehind ? { ...seenIn(preview), cue: preview.carousel && preview.cue } : named;
        const view = await call('desk/take', seen);
        expect(view.onAir.graphic.post.id).toBe(seen.postId);
        noteTake(view);
      },
      'take-preview': () => plain('take-preview').then(noteTake),
      async release() {
        await call('desk/release', { ...named, reason: 'Cleared by the producer' });
        decide({ [released]: { words: account.words(postId), holds: account.holds(postId) }, [rejected]: undefined });
      },
      async reject() {
        await call('desk/reject', named);
        decide({ [rejected]: true, [approved]: undefined, [placed]: undefined, [released]: undefined });
      },
      async reopen() {
        await call('desk/reopen', named);
        const lifted = {
          [`${named.seen} ${postId}`]: undefined,
          ...(named.seen === 'approved' && { [placed]: undefined }),
        };
        decide(lifted, named.seen !== 'approved' && { [rejected]: undefined });
      },
      async block() {
        await call('desk/block', named);
        const pulled = IDS.filter((id) => authorOf(id) === authorOf(postId)).flatMap((id) => [
          [`approved ${id}`, undefined],
          [`segment ${id}`, undefined],
        ]);
        const author = `blocked ${authorOf(postId)}`;
        decide(!account.decided.has(author) && Object.fromEntries(pulled), { [author]: true });
      },
      async unblock() {
        await call('desk/unblock', { author: authorOf(postId) });
        decide({}, { [`blocked ${authorOf(postId)}`]: undefined });
      },
      // Tidying and cueing change nothing of what may be shown, so the account ignores them.
      undo: () => plain('undo').then(({ undone }) => /tidying|cueing/.test(undone) || account.undo(`${who} ${mode}`)),
      filter: () => (account.filters.add(filter), applyFilters()),
      'no-filters': () => (account.filters.clear(), applyFilters()),
      async activate() {
        activateCopy(desk, `copy-${index}`);
        taken = undefined;
        expect((await desk.call('desk/showable', {})).items).toEqual([]);
      },
      edit: () => stored && desk.revise(postId, { text: `${stored.post.text}!` }),
      rename: () => stored && desk.revise(postId, { author: { ...stored.post.author, name: `Name ${index}` } }),
      erase: () => services.posts.erase([postId]),
      resend: () => desk.receive(postsWith(flaw)),
      mode: async () => ({ mode } = await call('desk/mode', { mode: isBehind ? 'rehearsal' : 'live' })),
      restart: async () => (([taken, lastTake] = []), (desk = await desk.restart())),
      wait: () => passSeconds(isBehind && who === 'browser' ? 600 : 1.6),
    };
    try {
      if (act === 'panic') account.decided.delete(`approved ${taken}`);
      if (['clear', 'panic', 'hold'].includes(act)) taken = undefined;
      await (acts[act] ?? plain)(act);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }

    if (taken && playing && account.mayShow(taken)) {
      const { onAir } = await viewBetweenSlides(desk);
      const slide = onAir?.graphic.post.id;
      if (slide && slide !== taken) {
        noteSlide(slide);
      }
      taken = slide;
    }

    const { preview } = await desk.view();
    if (preview?.cue !== cued?.cue) cued = { cue: preview?.cue, who, atMs: Date.now() };
    await desk.services.fullLane.ensure(IDS.flatMap((id) => desk.services.posts.byId(id)?.key ?? []));
    if (taken && !account.mayShow(taken)) taken = undefined;
    const [{ graphic }, onAir, listed] = await Promise.all([desk.frame(), desk.feed('on-air'), desk.feed('approved')]);
    expect([graphic?.post.id, onAir[0]?.id]).toEqual([taken, taken]);
    await expect.poll(() => amcp.showing?.id, { interval: 2 }).toBe(taken);
    for (const shown of [graphic?.post, amcp.showing, ...onAir, ...listed].filter(Boolean))
      expect([account.mayShow(shown.id), wordsOf(shown)]).toEqual([true, account.words(shown.id)]);
    expect(listed.filter(({ id }) => !account.mayTake(id))).toEqual([]);
  }
  await desk.close();
}

test('the runs below draw every hold', async () => {
  expect([...new Set([...Object.keys(FLAWS), ...FILTERS, 'blocked'])].toSorted()).toEqual(
    HoldReason.options.toSorted(),
  );
  const desk = await openDesk(
    Object.keys(FLAWS).map((flaw) => ({ ...postsWith(flaw)[3], id: flaw, author: { handle: flaw } })),
  );
  for (const flaw of Object.keys(FLAWS))
    expect((await desk.services.queues.card(desk.matchId, flaw)).held).toEqual([flaw]);
});

test(
  'no output ever shows a post that is unapproved, held, changed, blocked, deleted, prepared for later or from a rehearsal',
  { timeout: 600_000 },
  async () => {
    stopClock();
    const amcp = await startAmcpServer();
    const run = fc.array(step, { minLength: 50, maxLength: 90 });
    const counts = { takes: 0, slides: 0 };
    await play('spam', HALF_TIME, amcp, counts);
    for (const flaw of Object.keys(FLAWS)) {
      const holds = fc.asyncProperty(run, (steps) => play(flaw, steps, amcp, counts));
      await fc.assert(holds, { numRuns: 3, endOnFailure: true });
    }
    expect(counts.takes).toBeGreaterThan(20);
    expect(counts.slides).toBeGreaterThan(1);
  },
);
