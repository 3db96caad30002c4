import { setTimeout } from 'node:timers/promises';
import { array, assert, constantFrom, integer, property, record, string } from 'fast-check';
import { describe, expect, it } from 'vitest';
import { xBackOff } from '../../../../src/main/features/sources/fault.ts';
import { likesDueMs } from '../../../../src/main/features/sources/likes.ts';
import { updateLedger } from '../../../../src/main/features/sources/match-data/goal-ledger.ts';
import { queriesFor } from '../../../../src/main/features/sources/x/queries.ts';
import { parseMatch } from '../../../../src/main/football/matches/resolve-match.ts';
import { MATCH } from '../../../support/core.ts';
import { startSources } from '../../../support/sources.ts';

describe('sources', () => {
  const NAMES = ['x', 'bluesky', 'matchData'];
  const requestCount = ({ x, bluesky, matchData }) =>
    x.requests.length + bluesky.requests.length + matchData.requests.length;

  it('connect nowhere until they are turned on, and stay off after a restart once turned off', async () => {
    const desk = await startSources();
    await setTimeout(200);
    expect(requestCount(desk)).toBe(0);
    for (const source of NAMES) await desk.turnOn(source);
    for (const source of NAMES) await desk.call('sources/stop', { source });
    await expect.poll(() => desk.x.rules).toEqual([]);
    await desk.restart();
    const before = requestCount(desk);
    await setTimeout(200);
    expect(requestCount(desk)).toBe(before);
    for (const source of NAMES) expect((await desk.health(source)).state).toBe('off');
  });

  it('turn off when their match is deleted', async () => {
    const { turnOn, untilState, call, matchId, x, bluesky } = await startSources();
    for (const source of NAMES) await turnOn(source);
    await call('matches/delete', { matchId });
    for (const source of NAMES) await untilState(source, 'off');
    await expect.poll(() => x.isStreaming() || bluesky.isStreaming()).toBe(false);
    expect((await call('status', {})).fault).toBeUndefined();
  });

  it('hold one connection, however fast they are switched', async () => {
    const { call, matchId, untilState, bluesky, ids } = await startSources();
    const flip = (index) =>
      index % 2 ? call('sources/stop', { source: 'bluesky' }) : call('sources/start', { source: 'bluesky', matchId });
    await Promise.all(Array.from({ length: 9 }, (_, index) => flip(index)));
    await untilState('bluesky', 'live');
    const uri = bluesky.publish('ana', 'Arsenal');
    await expect.poll(ids).toEqual([uri]);
    await call('sources/stop', { source: 'bluesky' });
    await expect.poll(bluesky.isStreaming).toBe(false);
  });
});

describe('the rules of the sources', () => {
  it('back off as X documents', () => {
    const seconds = (kind, tries) => tries.map((earlier) => xBackOff(kind, earlier) / 1000);
    expect(seconds('network', [0, 1, 2, 64, 5000])).toEqual([0, 0.25, 0.5, 16, 16]);
    expect(seconds('http', [0, 1, 6, 5000])).toEqual([5, 10, 320, 320]);
    expect(seconds('rate', [0, 1, 2])).toEqual([60, 120, 240]);
  });

  it("fetch X's likes before the UTC day ends, if the post is an hour old by then", () => {
    const due = (network, time) =>
      new Date(likesDueMs(network, Date.parse(`2026-03-07T${time}Z`))).toISOString().slice(8, 16);
    expect(['12:30', '20:00', '23:00'].map((time) => due('x', time))).toEqual(['07T18:30', '07T23:40', '08T05:00']);
    expect(due('bluesky', '20:00')).toBe('08T02:00');
  });

  it('ask X for names that mean the match, in both spellings, and not for everyday words', () => {
    const squads = { home: ['Martin Ødegaard', 'Ben White'], away: [] };
    const terms = queriesFor(parseMatch({ ...MATCH, squads }), 512)
      .join(' ')
      .split(/ OR |[()]/);
    expect(terms).toEqual(
      expect.arrayContaining(['#ARSNEW', 'Arsenal', 'NUFC', 'Ødegaard', 'odegaard', '"Ben White"']),
    );
    expect(terms).not.toContain('White');
    expect(terms).not.toContain('Emirates');
  });

  it("never let an editor's term become an operator, or a query pass its length", async () => {
    const term = string({ unit: constantFrom(...'ab é"\\()-:#@', 'OR', 'from:'), minLength: 1, maxLength: 20 });
    const literal = String.raw`(?:[#@]?[\p{L}\p{N}_]+|"[^"\\]+")`;
    const shape = new RegExp(`^\\(${literal}(?: OR ${literal})*\\) -is:retweet lang:en$`, 'u');
    await assert(
      property(array(term, { maxLength: 60 }), (addedTerms) => {
        for (const query of queriesFor({ ...parseMatch(MATCH), addedTerms }, 512)) {
          expect(query).toMatch(shape);
          expect(query.length).toBeLessThanOrEqual(512);
        }
      }),
      { numRuns: 40 },
    );
  });

  it('leave standing as many goals as the last report has, whatever came before', async () => {
    const event = record({
      minute: integer({ min: 28, max: 36 }),
      side: constantFrom('home', 'away'),
      player: constantFrom('A', 'B'),
    });
    const report = array(
      event.map((fields) => ({ event: { kind: 'goal', ...fields }, isPenalty: false })),
      { maxLength: 4 },
    );
    const sides = (goals) => goals.map(({ event }) => event.side).toSorted();
    await assert(
      property(array(report, { minLength: 1 }), (reports) => {
        const ledger = reports.reduce((known, goals) => updateLedger(known, goals), []);
        expect(sides(ledger.filter(({ withdrawn }) => !withdrawn))).toEqual(sides(reports.at(-1)));
      }),
    );
  });
});
