import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { tallyImage } from '../../src/main/features/outputs/tally-image.ts';
import { shippedFolder } from '../../src/main/ml/model-files/catalogue.ts';
import { readModel } from '../../src/main/ml/model-files/model-folder.ts';
import { activateModels, keepModel } from '../../src/main/stages/activation.ts';
import { httpClient } from '../../src/shared/http-client.ts';
import { MATCH, atMinute, post, startCore } from './core.ts';
import { tempFolder } from './files.ts';

const TEXTS = [
  'What a finish from Saka, Arsenal are flying today',
  'Newcastle have defended so well in this first half',
  'The Emirates is bouncing, come on Arsenal',
  'Brilliant save to keep Newcastle in it against Arsenal',
];

/** Posts "1" to "4", which no filter holds. */
export const cleanPosts = () => TEXTS.map((text, index) => post(index + 1, text));

/** Stops the wall clock at a minute of `MATCH`. Timers still run. */
export function stopClock(minute = 12) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(atMinute(minute)) });
  onTestFinished(() => void vi.useRealTimers());
}

export const passSeconds = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

/** With no encoder the fast lane serves alone, and a core starts quickly. */
export function withoutEncoder() {
  vi.stubEnv('TOUCHLINE_ENCODER', tempFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Activates a copy of a shipped model under a new id, as the command line would while the core runs. */
export function activateCopy({ home, services }, id) {
  const { manifest, tensors } = readModel(shippedFolder('sentiment'));
  activateModels(home, [keepModel(home, { manifest: { ...manifest, id }, tensors })]);
  services.engine.reloadModels();
}

/** A real core, live, with `posts` in a match, and the desk's commands by post id. */
export async function openDesk(posts = cleanPosts(), { mode = 'live', encoder = false } = {}) {
  if (!encoder) withoutEncoder();
  const core = await startCore();
  const { id: matchId } = await core.call('matches/create', { match: MATCH });
  const desk = deskOf(core, matchId);
  await desk.receive(posts);
  await core.call('desk/mode', { mode });
  return desk;
}

export function deskOf(core, matchId) {
  const { call, services, access } = core;
  const outputUrl = (path, query = '') => `${access.localOrigin}/output/${path}?token=${access.outputToken}${query}`;
  const settle = () => Promise.all([services.fastLane.wake(), services.intake.judgeOf(matchId).extend([])]);
  const decide = async (name, postId, more = {}) => {
    const { version, decision } = await services.queues.card(matchId, postId);
    return call(name, { matchId, postId, version, seen: decision, ...more });
  };
  const desk = {
    ...core,
    matchId,
    outputUrl,
    settle,
    /** Another desk, over HTTP. */
    second: httpClient(access.localOrigin, access.token),
    /** An unnamed browser tab. */
    tab: (session) => httpClient(access.localOrigin, access.token, { session }),
    undo: async () => (await call('desk/undo', {})).undone,
    receive: (posts) => (services.intake.receive(posts, [matchId]), settle()),
    revise: (id, changes) => (services.intake.revise({ ...services.posts.byId(id).post, ...changes }), settle()),
    view: () => call('desk', {}),
    approve: (postId, more) => decide('desk/approve', postId, more),
    reject: (postId) => decide('desk/reject', postId),
    release: (postId, more) => decide('desk/release', postId, more),
    reopen: (postId) => decide('desk/reopen', postId),
    async take() {
      const { preview } = await desk.view();
      return call('desk/take', { postId: preview.graphic.post.id, version: preview.version, cue: preview.cue });
    },
    async air(postId) {
      await desk.approve(postId, { preview: true });
      if (vi.isFakeTimers()) passSeconds(2);
      return desk.take();
    },
    rundown: async () => (await desk.view()).rundown.map(({ graphic }) => graphic.post.id),
    queue: async (request = {}) => (await call('queue', { matchId, ...request })).cards.map((card) => card.post.id),
    feed: async (name) => (await (await fetch(outputUrl(`${name}.json`))).json()).filter(({ id }) => id),
    feedIds: async (name) => (await desk.feed(name)).map(({ id }) => id),
    /** The first frame that an overlay would get on connecting now. */
    async frame(mode = 'live') {
      const { body } = await fetch(outputUrl(`frames/${mode}`));
      let text = '';
      for await (const chunk of body.pipeThrough(new TextDecoderStream())) if ((text += chunk).includes('\n\n')) break;
      return JSON.parse(text.slice('data: '.length, text.indexOf('\n\n')));
    },
    onAir: async (mode) => (await desk.frame(mode)).graphic?.post.id,
    log: async (filter = {}) => (await call('as-run', filter)).entries.toReversed(),
    restart: async () => (await core.close(), deskOf(await startCore(core.home), matchId)),
  };
  return desk;
}

/** The desk, once a carousel that is due to move on has done so. */
export async function viewBetweenSlides(desk) {
  for (; ; await setTimeout(20)) {
    const view = await desk.view();
    const slide = view.onAir?.carousel?.slides.find(({ itemId }) => itemId === view.onAir.itemId);
    if (!slide || view.nowMs - view.onAir.atMs < slide.seconds * 1000) return view;
  }
}

/** Two different small PNGs. */
export const PICTURES = ['on-air', 'ready'].map((state) => tallyImage({ state, mode: 'live' }));

/** A server of pictures on loopback, which ends with the test. */
export async function startPictureServer(answer = (_request, response) => response.end(PICTURES[0])) {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), answer(request, response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), server.closeAllConnections()));
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: (path) => `http://127.0.0.1:${port}/${path}`, requests };
}
