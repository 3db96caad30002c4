import { startBlueskyServer } from '../support/bluesky-server.ts';
import { AWAY, FIXTURE_ID, HOME, startMatchDataServer } from '../support/match-data-server.ts';
import { startXServer } from '../support/x-server.ts';
import { orNothing } from './day.ts';
import { blueskyNetwork, feedNetwork, xNetwork } from './networks.ts';

const SPEED = 10;
/** By a match's place, busiest first. A network follows one match, so the others come by the broadcaster's feed. */
const SOURCES = { 2: 'bluesky', 5: 'x' };
/** How long an untroubled source may take to learn of a change. X is asked every 10 s, and Bluesky tells at once. */
const LEARNS_MS = { x: 15_000, bluesky: 4000 };

/** Creates the matches and turns the sources on, once every address is one of the drill's own servers. */
export async function gatherCrowd(day, core, fixtures) {
  const kickoff = new Date().toISOString();
  const [x, bluesky, matchData] = [
    await startXServer(),
    await startBlueskyServer(),
    await startMatchDataServer(kickoff),
  ];
  await core.call('sources/update', {
    xUrl: x.url,
    xCapUsd: 100_000,
    jetstreamUrl: bluesky.jetstreamUrl(day.newRandom().pick(['v1', 'v2'])),
    appViewUrl: bluesky.url,
    matchDataUrl: matchData.url,
  });
  const streams = [];
  for (const [place, { match, script }] of fixtures.entries()) {
    const { id: matchId } = await core.call('matches/create', { match: { ...match, kickoff } });
    const source = SOURCES[place] ?? 'feed';
    const network = {
      x: () => xNetwork(day, x, matchId, match),
      bluesky: () => blueskyNetwork(day, bluesky, matchId, match),
      feed: () => feedNetwork(day, core, matchId),
    }[source]();
    if (source !== 'feed') await core.call('sources/start', { source, matchId });
    streams.push({ matchId, source, network, script, sent: 0 });
  }
  await core.call('sources/start', { source: 'matchData', matchId: streams[0].matchId, fixtureId: FIXTURE_ID });

  const random = day.newRandom();
  const unlearnt = new Set();
  const calmSince = {};
  let sources;

  const crowd = {
    servers: { x, bluesky, matchData },
    streams,
    isPosting: false,
    goals: 0,

    kickOff() {
      const startMs = performance.now();
      crowd.isPosting = true;
      day.every(50, async () => crowd.isPosting && play((performance.now() - startMs) * SPEED));
    },

    /** Its author deletes or edits a post, once at most. */
    change(id, how = random.pick(['edit', 'remove'])) {
      const post = day.posts.get(id);
      if (!crowd.isPosting || !post || post.changedMs) return;
      const { network } = streams.find(({ matchId }) => matchId === post.matchId);
      post.changedMs = performance.now();
      network[how](post);
      if (post.source !== 'feed') unlearnt.add(post);
    },

    /** Whether the core has had its chance to take in and score all that was sent. */
    isCaughtUp: () =>
      Object.keys(LEARNS_MS).every((source) => performance.now() - calmSince[source]?.ms > LEARNS_MS.bluesky) &&
      streams.every(({ network }) => network.isIdle?.() ?? true) &&
      unlearnt.size + sources.searches.length + sources.health.bluesky.waiting + sources.backlog === 0,
  };

  function play(matchMs) {
    for (const stream of streams) {
      while (stream.script[stream.sent]?.afterMs <= matchMs) {
        const { id } = stream.network.publish(stream.script[stream.sent++]);
        // Some are changed before the core can have stored them.
        if (random.chance(0.003)) crowd.change(id);
      }
    }
    const goals = fixtures[0].goals.filter(({ minute }) => minute * 60_000 <= matchMs);
    if (goals.length === crowd.goals) return;
    matchData.setGoals(...goals.map(({ minute, side, player }) => [minute, side === 'home' ? HOME : AWAY, player]));
    crowd.goals = goals.length;
  }

  // X and Bluesky get no answer from the core, so a change counts as known once it has had the time to learn of it.
  day.every(250, async () => {
    const askedMs = performance.now();
    const { life } = core;
    const answer = await orNothing(core.call('sources'));
    sources = answer ?? sources;
    for (const source of Object.keys(LEARNS_MS)) {
      const { state, problems } = answer?.health[source] ?? {};
      const isWell = state === 'live' && problems.every((problem) => problem.startsWith('Catching up'));
      if (!isWell || day.troubled.has(source) || life.isDiskFull || life !== core.life) delete calmSince[source];
      else if (calmSince[source]?.life !== life) calmSince[source] = { life, ms: performance.now() };
    }
    for (const post of unlearnt) {
      if (!(askedMs - Math.max(post.changedMs, calmSince[post.source]?.ms) > LEARNS_MS[post.source])) continue;
      post.knownMs = askedMs;
      unlearnt.delete(post);
    }
  });

  if (!(await day.until(crowd.isCaughtUp, 60_000))) throw new Error('The sources did not connect.');
  return crowd;
}
