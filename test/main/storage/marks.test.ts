import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchClock } from '../../../src/shared/match-clock.ts';
import { MATCH, atMinute, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

async function startMarking() {
  withoutEncoder();
  const { call, services } = await startCore();
  const { id: matchId, match } = await call('matches/create', { match: MATCH });
  const heard = [];
  const list = () => services.moments.list(matchId);
  const setEvents = (events) => services.matches.update(matchId, { ...match, events });
  const events = () => services.matches.get(matchId).match.events;
  return {
    list,
    mark: (minute, more = {}) => call('moments/mark', { matchId, at: atMinute(minute), ...more }),
    correct: ({ id }, correction) => call('moments/correct', { matchId, momentId: id, ...correction }),
    /** The crowd reports a goal. */
    hear(minute, side?) {
      const at = atMinute(minute);
      heard.push({ id: `heard-${heard.length}`, kind: 'goal', at, detectedAt: at, source: 'posts', side });
      services.moments.saveFindings(matchId, heard, []);
    },
    /** The match data reports one. */
    feed: (minute, side) => setEvents([...events(), { kind: 'goal', minute, side }]),
    score: async () => (await call('match', { matchId })).score,
    minutes: () => list().map(({ at }) => matchClock(services.matches.get(matchId).match, list(), Date.parse(at))),
    reset() {
      heard.length = 0;
      setEvents([]);
      services.db.run(
        `UPDATE matches SET detected_moments = '[]', marked_moments = '[]', listed_moments = '[]', moment_corrections = '{}'`,
      );
    },
  };
}

const reporters = {
  'the crowd': (desk, minute, side) => desk.hear(minute - 0.5, side),
  'the match data': (desk, minute, side) => desk.feed(minute, side),
  'an editor': (desk, minute, side) => desk.mark(minute - 0.5, { side }),
};

test.for(Object.keys(reporters))('a mark repeats a goal from %s only if it could be that goal', async (reporter) => {
  const desk = await startMarking();
  /** Whether a mark becomes the home goal that was reported at 19:30. */
  async function merges(minute, mark = {}, correction?) {
    desk.reset();
    await reporters[reporter](desk, 20, 'home');
    const first = correction ? await desk.correct(desk.list()[0], correction) : desk.list()[0];
    const marked = await desk.mark(minute, mark);
    expect(desk.list()).toHaveLength(marked.id === first.id ? 1 : 2);
    return marked.id === first.id;
  }
  expect(await merges(20)).toBe(true);
  expect(await merges(21)).toBe(false);
  expect(await merges(18)).toBe(false);
  expect(await merges(19.6, { side: 'away' })).toBe(false);
  expect(await merges(19.6, {}, { status: 'dismissed' })).toBe(false);
  expect(await merges(19.6, { side: 'home' }, { side: 'away' })).toBe(false);
  expect(await merges(30, {}, { at: atMinute(30) })).toBe(true);
});

test.for(['the crowd', 'the match data'])(
  'a later goal from %s joins a mark only if it could be that goal',
  async (reporter) => {
    const desk = await startMarking();
    async function scoreAfter(correction) {
      desk.reset();
      await desk.correct(await desk.mark(18.5), correction);
      await reporters[reporter](desk, 20, 'home');
      return desk.score();
    }
    expect(await scoreAfter({ side: 'home' })).toEqual([1, 0]);
    expect(await scoreAfter({ side: 'away' })).toEqual([1, 1]);
    expect(await scoreAfter({ status: 'dismissed' })).toEqual([1, 0]);
  },
);

test('a mark or a correction far outside the match is refused', async () => {
  const { mark, correct, list } = await startMarking();
  const goal = await mark(10);
  for (const minute of [-600, 30 * 24 * 60]) {
    await expect(mark(minute)).rejects.toThrow('outside the match');
    await expect(correct(goal, { at: atMinute(minute) })).rejects.toThrow('outside the match');
  }
  expect(list()).toEqual([goal]);
});

test('correcting a goal’s time corrects its minute, and no other goal’s', async () => {
  const { feed, correct, list, minutes } = await startMarking();
  feed(10, 'home');
  feed(20, 'home');
  await correct(list()[0], { at: atMinute(30.5) });
  expect(minutes()).toEqual(["20'", "31'"]);
});

test('a mark or a correction changes one moment and no other, as the crowd and the match data report goals', async () => {
  const desk = await startMarking();
  const minute = fc.integer({ min: 40, max: 64 }).map((quarter) => quarter / 4);
  const side = fc.constantFrom('home', 'away', undefined);
  const correction = fc.record(
    {
      at: minute.map(atMinute),
      side: fc.constantFrom('home', 'away', null),
      kind: fc.constantFrom('goal', 'var'),
      status: fc.constantFrom('dismissed', 'overturned', null),
    },
    { requiredKeys: [] },
  );
  const act = fc.constantFrom('mark', 'mark', 'correct', 'correct', 'hear', 'feed', 'hear', 'feed');
  const steps = fc.array(fc.record({ act, minute, side, correction, which: fc.nat() }), {
    maxLength: 12,
    size: 'max',
  });
  // A goal that only the match data has timed moves with those that the editor times.
  const othersThan = ({ id }, moments) =>
    Object.fromEntries(moments.flatMap((it) => (it.id === id ? [] : [[it.id, [it.kind, it.side, it.status]]])));

  async function mark({ minute, side }, before) {
    const marked = await desk.mark(minute, { side });
    const repeated = before.find(({ id }) => id === marked.id);
    expect([marked.kind, marked.status, marked.side]).toEqual(['goal', undefined, side ?? repeated?.side]);
    expect(marked.side).toBe(repeated?.side ?? side);
    expect(Math.abs(Date.parse(marked.at) - Date.parse(atMinute(minute)))).toBeLessThanOrEqual(60_000);
    expect(othersThan(marked, desk.list())).toEqual(othersThan(marked, before));
  }
  async function correct({ correction, which }, before) {
    if (before.length === 0) return;
    const moment = before[which % before.length];
    const corrected = await desk.correct(moment, correction);
    for (const [field, value] of Object.entries(correction)) expect(corrected[field]).toBe(value ?? undefined);
    expect(othersThan(moment, desk.list())).toEqual(othersThan(moment, before));
  }
  const acts = {
    mark,
    correct,
    hear: ({ minute, side }) => desk.hear(minute, side),
    feed: ({ minute, side }) => desk.feed(Math.ceil(minute), side),
  };

  const property = fc.asyncProperty(steps, async (all) => {
    desk.reset();
    for (const step of all) await acts[step.act](step, desk.list());
  });
  await fc.assert(property, { numRuns: 600 });
});
