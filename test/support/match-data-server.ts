import { startSourceServer } from './source-server.ts';

export const MATCH_DATA_KEY = 'test-match-data-key-91be';
export const FIXTURE_ID = 327001;
export const FIXTURE_PATH = `/v4/matches/${FIXTURE_ID}`;

export const HOME = { id: 57, name: 'Arsenal FC' };
export const AWAY = { id: 67, name: 'Newcastle United FC' };

/** football-data.org's API v4, with one fixture that a test plays out, and any `others`. */
export async function startMatchDataServer(utcDate) {
  let updates = 0;
  const server = await startSourceServer(({ path, query, headers }) => {
    const key = headers['x-auth-token'];
    if (key !== MATCH_DATA_KEY) return { status: 400, body: { message: `Your API token ${key} is invalid.` } };
    const reports = [feed.report, ...feed.others];
    const asked = reports.find(({ id }) => path === `/v4/matches/${id}`);
    if (asked) return { body: asked };
    if (path !== '/v4/matches') return { status: 404, body: { message: 'Not found.' } };
    const fold = ({ goals, bookings: _bookings, substitutions: _substitutions, ...folded }) =>
      headers['x-unfold-goals'] === 'true' ? { ...folded, goals } : folded;
    const ids = query.get('ids')?.split(',').map(Number);
    if (ids) return { body: { matches: reports.filter(({ id }) => ids.includes(id)).map(fold) } };
    const undrawn = { ...feed.report, id: 1, homeTeam: { id: null, name: null }, awayTeam: { id: null, name: null } };
    return { body: { matches: utcDate.startsWith(query.get('date')) ? [undrawn, ...reports].map(fold) : [] } };
  });

  const feed = {
    ...server,
    url: `${server.url}/v4`,
    others: [],
    report: {
      id: FIXTURE_ID,
      utcDate,
      status: 'IN_PLAY',
      competition: { id: 2021, name: 'Premier League' },
      homeTeam: { ...HOME, lineup: [], bench: [] },
      awayTeam: { ...AWAY, lineup: [], bench: [] },
      score: { fullTime: { home: 0, away: 0 } },
      goals: [],
      bookings: [],
      substitutions: [],
    },
    update(changes) {
      const lastUpdated = new Date(Date.parse(utcDate) + ++updates * 1000).toISOString();
      feed.report = { ...feed.report, lastUpdated, ...changes };
    },
    /** Each goal is `[minute, the team that gains, scorer, other fields]`. The score follows. */
    setGoals(...goals) {
      const score = { home: 0, away: 0 };
      const listed = goals.map(([minute, team, name, more]) => {
        score[team === HOME ? 'home' : 'away']++;
        return {
          minute,
          injuryTime: null,
          type: 'REGULAR',
          team,
          scorer: { id: 9, name },
          score: { ...score },
          ...more,
        };
      });
      feed.update({ goals: listed, score: { fullTime: score } });
    },
  };
  feed.update({});
  return feed;
}
