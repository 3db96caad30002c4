import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { TIMING } from '../../src/main/features/sources/timing.ts';
import { startBlueskyServer } from './bluesky-server.ts';
import { MATCH, startCore } from './core.ts';
import { withoutEncoder } from './desk.ts';
import { MATCH_DATA_KEY, startMatchDataServer } from './match-data-server.ts';
import { startTwitchServer } from './twitch-server.ts';
import { X_TOKEN, startXServer } from './x-server.ts';
import { YOUTUBE_KEY, startYouTubeServer } from './youtube-server.ts';

const QUICK = {
  steadyMs: 0,
  xNetworkMs: 5,
  xHttpMs: 5,
  xRateMs: 10,
  retryMs: 10,
  blockedMs: 100,
  tickMs: 20,
  recheckMs: 100,
  xUsageMs: 100,
  xJobMs: 50,
  xFailedJobMs: 100,
  searchLagMs: 0,
  searchPauseMs: 0,
  appViewPauseMs: 5,
  pollMs: 20,
  slowestChatPollMs: 50,
  chatOpensMs: 20,
};

/** Shortens the sources' waits until the test ends. */
function hurry(timing = {}) {
  const before = { ...TIMING };
  Object.assign(TIMING, QUICK, timing);
  onTestFinished(() => void Object.assign(TIMING, before));
}

/** What a test reads from a core. */
function viewsOf(core, matchId) {
  const { db } = core.services;
  const sql = 'SELECT id FROM match_posts JOIN posts USING (key) WHERE match = ? ORDER BY id';
  return {
    ids: () => db.column(sql, matchId),
    stored: (id) => core.services.posts.byId(id),
    health: async (source) => (await core.call('sources', {})).health[source],
    problems: async (source) => (await core.call('sources', {})).health[source].problems.join(' '),
    notices: async (source) =>
      (await core.call('sources', {})).health[source].notices.map(({ text }) => text).join(' '),
  };
}

/** A core with a match that has just kicked off, and every address pointing at a test server. Nothing is on yet. */
export async function startSources({
  timing,
  dialect,
  version = 'v1',
  kickoff = new Date().toISOString(),
  match = MATCH,
} = {}) {
  hurry(timing);
  withoutEncoder();
  const [x, bluesky, youtube, twitch, matchData] = await Promise.all([
    startXServer({ dialect }),
    startBlueskyServer(),
    startYouTubeServer(),
    startTwitchServer(),
    startMatchDataServer(kickoff),
  ]);
  const enterKeys = async ({ call }) => {
    await call('sources/key', { source: 'x', key: X_TOKEN });
    await call('sources/key', { source: 'youtube', key: YOUTUBE_KEY });
    await call('sources/key', { source: 'matchData', key: MATCH_DATA_KEY });
  };
  const core = await startCore();
  await core.call('sources/update', {
    xUrl: x.url,
    jetstreamUrl: bluesky.jetstreamUrl(version),
    appViewUrl: bluesky.url,
    youtubeUrl: youtube.url,
    twitchUrl: twitch.chatUrl,
    matchDataUrl: matchData.url,
  });
  await enterKeys(core);
  const { id: matchId } = await core.call('matches/create', { match: { ...match, kickoff } });

  const desk = {
    ...core,
    ...viewsOf(core, matchId),
    x,
    bluesky,
    youtube,
    twitch,
    matchData,
    matchId,
    async turnOn(source, options = {}) {
      await desk.call('sources/start', { source, matchId, ...options });
      await desk.untilState(source, 'live');
    },
    untilState: (source, state) => expect.poll(async () => (await desk.health(source)).state).toBe(state),
    /** Closes the core, runs `meanwhile`, and starts another on the same folder. With no keychain, keys are typed again. */
    async restart(meanwhile = () => {}) {
      await desk.close();
      await meanwhile();
      const next = await startCore(core.home);
      await enterKeys(next);
      Object.assign(desk, next, viewsOf(next, matchId));
    },
  };
  return desk;
}

/** The files of a data folder that hold a text, the database's log included. */
export const filesHolding = (home, text) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'core.lock')
    .filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);

/** An invented post for the X server, written just now. */
export const tweet = (id, text = `Arsenal are playing well, thought number ${id}`, fields = {}) => ({
  id: String(id),
  text,
  createdAt: new Date().toISOString(),
  author: { id: `9${id}`, handle: `fan_${id}`, name: `Fan ${id}` },
  ...fields,
});
