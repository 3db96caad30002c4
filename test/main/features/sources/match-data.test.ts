import { describe, expect, it } from 'vitest';
import { KICKOFF } from '../../../support/core.ts';
import { AWAY, FIXTURE_ID, FIXTURE_PATH, HOME } from '../../../support/match-data-server.ts';
import { startSources } from '../../../support/sources.ts';

async function polling() {
  const desk = await startSources({ kickoff: KICKOFF });
  await desk.turnOn('matchData');
  const { matchData, matchId } = desk;
  const polls = () => matchData.requestsTo(FIXTURE_PATH).length;
  return Object.assign(desk, {
    polls,
    /** Resolves once a report that was asked for after this call has been applied. */
    async polled() {
      const before = polls();
      await expect.poll(polls).toBeGreaterThan(before + 1);
    },
    overview: () => desk.call('match', { matchId }),
    async moments() {
      const { moments } = await desk.call('moments', { matchId });
      return moments.map(({ kind, side, player, status }) => [kind, side, player, status].filter(Boolean).join(' '));
    },
  });
}

describe('match data', () => {
  it("lists a day's fixtures as matches, without the ties that are not drawn", async () => {
    const { call } = await startSources({ kickoff: KICKOFF });
    const { fixtures } = await call('sources/fixtures', { date: '2021-11-27' });
    const match = { home: { name: 'Arsenal' }, away: { name: 'Newcastle United' }, kickoff: KICKOFF };
    expect(fixtures).toMatchObject([{ fixtureId: FIXTURE_ID, competition: 'Premier League', match }]);
  });

  it('says so if it lists no such match', async () => {
    const { call, problems } = await startSources({ kickoff: KICKOFF });
    const { id } = await call('matches/create', { match: { home: 'Everton', away: 'Fulham', kickoff: KICKOFF } });
    await call('sources/start', { source: 'matchData', matchId: id });
    await expect.poll(() => problems('matchData')).toMatch(/lists no Everton v Fulham on 2021-11-27/);
  });

  it('brings line-ups, goals, cards and substitutions', async () => {
    const { matchData, moments, overview, polled } = await polling();
    const lineup = [{ id: 1, name: 'Bukayo Saka' }];
    matchData.update({
      homeTeam: { ...HOME, lineup, bench: [{ id: 2, name: 'Gabriel Martinelli' }], coach: { name: 'Mikel Arteta' } },
      bookings: [
        { minute: 20, team: AWAY, player: { name: 'Emil Krafth' }, card: 'YELLOW' },
        { minute: 80, team: AWAY, player: { name: 'Emil Krafth' }, card: 'YELLOW_RED' },
      ],
      substitutions: [{ minute: 64, team: HOME, playerOut: lineup[0], playerIn: { name: 'Gabriel Martinelli' } }],
    });
    matchData.setGoals(
      [30, HOME, 'Bukayo Saka', { type: 'PENALTY' }],
      [70, HOME, 'Fabian Schär', { type: 'OWN', team: AWAY }],
    );
    await polled();
    expect(await moments()).toEqual([
      'yellow-card away Emil Krafth',
      'penalty home Bukayo Saka',
      'goal home Bukayo Saka',
      'substitution home Gabriel Martinelli',
      'goal home Fabian Schär',
      'red-card away Emil Krafth',
    ]);
    const home = { squad: ['Bukayo Saka', 'Gabriel Martinelli'], manager: 'Mikel Arteta' };
    expect(await overview()).toMatchObject({ score: [2, 0], match: { home } });
  });

  it('overturns a withdrawn goal, once, and tells it from the goal that follows', async () => {
    const desk = await polling();
    const { matchData, moments, polled } = desk;
    matchData.setGoals([30, HOME, 'Saka']);
    await polled();
    await desk.restart();
    await polled();
    matchData.setGoals();
    await polled();
    matchData.setGoals([32, HOME, 'Smith Rowe']);
    await polled();
    expect(await moments()).toEqual(['goal home Saka overturned', 'goal home Smith Rowe']);
    expect((await desk.overview()).score).toEqual([1, 0]);
  });

  it('keeps goals and line-ups with their team once the editor has swapped home and away', async () => {
    const { matchData, call, matchId, moments, overview, polled } = await polling();
    matchData.setGoals([30, HOME, 'Saka'], [40, HOME, 'Partey']);
    await polled();
    const { match } = await overview();
    await call('matches/update', { matchId, match: { ...match, home: match.away, away: match.home } });
    matchData.update({ homeTeam: { ...HOME, lineup: [{ id: 1, name: 'Ben White' }] } });
    matchData.setGoals([30, HOME, 'Saka'], [60, AWAY, 'Wilson']);
    await polled();
    expect(await moments()).toEqual(['goal away Saka', 'goal away Partey overturned', 'goal home Wilson']);
    const away = { name: 'Arsenal', squad: expect.arrayContaining(['Ben White']) };
    expect(await overview()).toMatchObject({ score: [1, 1], match: { away } });
  });

  it('restores a goal that comes back', async () => {
    const { matchData, moments, polled } = await polling();
    for (const goals of [[[30, HOME, 'Saka']], [], [[30, HOME, 'Saka']]]) {
      matchData.setGoals(...goals);
      await polled();
    }
    expect(await moments()).toEqual(['goal home Saka']);
  });

  it('keeps the moment when its scorer and minute are corrected', async () => {
    const { matchData, call, matchId, polled } = await polling();
    matchData.setGoals([30, HOME, 'Saka']);
    await polled();
    const [{ id }] = (await call('moments', { matchId })).moments;
    matchData.setGoals([31, HOME, 'Smith Rowe']);
    await polled();
    const { moments } = await call('moments', { matchId });
    expect(moments.map((moment) => [moment.id, moment.player, moment.status])).toEqual([[id, 'Smith Rowe', undefined]]);
  });

  it.each([
    ['a stale reply', (matchData, earlier) => (matchData.report = earlier)],
    [
      'nulls',
      (matchData) => matchData.update({ goals: null, bookings: null, score: null, status: null, utcDate: null }),
    ],
    ['an empty list beside the same score', (matchData) => matchData.update({ goals: [] })],
  ])('withdraws no goal for %s', async (_name, fault) => {
    const { matchData, moments, polled, health } = await polling();
    const earlier = matchData.report;
    matchData.setGoals([30, HOME, 'Saka']);
    await polled();
    fault(matchData, earlier);
    await polled();
    expect(await moments()).toEqual(['goal home Saka']);
    expect(await health('matchData')).toMatchObject({ state: 'live', problems: [] });
  });

  it('takes a goal whose scorer is null, and waits for one whose minute is', async () => {
    const { matchData, moments, polled } = await polling();
    matchData.setGoals([30, AWAY, null, { scorer: null, score: null }], [null, HOME, 'Saka']);
    await polled();
    expect(await moments()).toEqual(['goal away']);
  });

  it('says that a plan has no events, and keeps those of the match file', async () => {
    const { matchData, call, matchId, overview, moments, polled, problems } = await polling();
    const events = [{ kind: 'goal', minute: 56, side: 'home', player: 'Saka' }];
    await call('matches/update', { matchId, match: { ...(await overview()).match, events } });
    matchData.update({ score: { fullTime: { home: 1, away: 0 } } });
    await polled();
    expect(await problems('matchData')).toMatch(/the score but no goals/);
    expect(await moments()).toEqual(['goal home Saka']);
  });

  it('polls through an unknown status, and stops after the match', async () => {
    const { matchData, polled, untilState } = await polling();
    matchData.update({ status: 'WATER_BREAK' });
    await polled();
    matchData.update({ status: 'FINISHED' });
    await untilState('matchData', 'finished');
    expect(matchData.requestsTo('/v4/matches')).toHaveLength(1);
  });

  it.each([
    ['403', { status: 403, body: { message: 'Restricted' } }, 'blocked', /403 \(Restricted\)\. Check your key/],
    ['429', { status: 429, body: {}, headers: { 'X-RequestCounter-Reset': '0' } }, 'retrying', /rate limit/],
    ['a reply that is no match', { body: { id: 'x' } }, 'retrying', /could not be read/],
  ])('explains %s, and recovers', async (_name, fault, state, message) => {
    const { matchData, moments, problems, untilState } = await polling();
    matchData.fail(FIXTURE_PATH, fault);
    await untilState('matchData', state);
    expect(await problems('matchData')).toMatch(message);
    matchData.setGoals([30, HOME, 'Saka']);
    matchData.mend();
    await expect.poll(moments).toEqual(['goal home Saka']);
  });
});
