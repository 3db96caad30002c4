import { describe, expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../../../src/main/base/random.ts';
import { countMoods } from '../../../../src/main/features/crowd/mood.ts';
import { nameFinder, squadsOf } from '../../../../src/main/features/crowd/players.ts';
import { answerFinder } from '../../../../src/main/features/crowd/poll.ts';
import { parseMatch } from '../../../../src/main/football/matches/resolve-match.ts';
import { atMinute, post } from '../../../support/core.ts';
import { FOR_SAKA, FOR_WILSON, POLL, fans, setSquads, turningMatch, votes } from '../../../support/crowd.ts';
import { openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

const openPoll = async (desk, more = {}) =>
  (await desk.call('crowd/open-poll', { ...POLL, matchId: desk.matchId, ...more })).id;

describe('a poll', () => {
  test('its figures match a count made apart', async () => {
    const random = seededRandom(7);
    const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
    const seconds = Array.from({ length: 400 }, (_, at) => 7 * at - 500);
    const rows = shuffled(seconds, random).map((second) => ({
      second,
      fan: Math.floor(random() * 120),
      answer: oneOf('saka', 'wilson', 'both', 'neither'),
      flaw: oneOf('none', 'none', 'none', 'none', 'swears', 'repost', 'anonymous', 'deleted'),
    }));
    const texts = {
      saka: FOR_SAKA,
      wilson: FOR_WILSON,
      both: `${FOR_WILSON} or Saka`,
      neither: 'Come on Arsenal, win',
    };
    const posts = rows.map(({ fan, answer, flaw, second }, id) =>
      post(id + 1, `${flaw === 'swears' ? 'Fucking hell. ' : ''}${texts[answer]}`, {
        createdAt: atMinute(second / 60),
        author: flaw === 'anonymous' ? undefined : { handle: `fan_${fan}` },
        isRepost: flaw === 'repost',
      }),
    );
    stopClock(30);
    const desk = await openDesk(posts);
    const pollId = await openPoll(desk);
    await desk.call('crowd/poll', { pollId });
    await desk.call('crowd/close-poll', { pollId });
    desk.services.posts.erase(posts.filter((_, at) => rows[at].flaw === 'deleted').map(({ id }) => id));
    const blocked = rows.findIndex(({ flaw, answer, second }) => flaw === 'none' && answer === 'saka' && second > 0);
    await desk.call('desk/block', { matchId: desk.matchId, postId: posts[blocked].id });

    const lastWord = new Map();
    for (const { fan, answer, flaw, second } of rows.toSorted((a, b) => a.second - b.second)) {
      const isVote = flaw === 'none' && second >= 0 && second <= 1800 && ['saka', 'wilson'].includes(answer);
      if (isVote && fan !== rows[blocked].fan) lastWord.set(fan, answer);
    }
    const apart = ['saka', 'wilson'].map((answer) => [...lastWord.values()].filter((each) => each === answer).length);
    const { graphic } = await desk.call('crowd/poll', { pollId });
    expect(graphic.crowd.options.map((option) => option.votes)).toEqual(apart);
    expect(graphic.crowd).toMatchObject({ voices: lastWord.size, isOpen: false });
  });

  test('too few voices give a refusal, however often each one posts', async () => {
    const desk = await openDesk([...fans(29, FOR_SAKA), ...fans(29, FOR_SAKA, { minute: 11 })]);
    const pollId = await openPoll(desk);
    const count = await desk.call('crowd/poll', { pollId });
    expect([count.graphic, count.refusal]).toEqual([undefined, 'Too few voices: 29 so far, and it needs 30.']);
    await expect(desk.call('crowd/preview', { subject: { kind: 'poll', pollId } })).rejects.toThrow('Too few voices');
  });

  test('it counts from its opening to its close, and outlasts a restart', async () => {
    stopClock(12);
    let desk = await openDesk(votes());
    const pollId = await openPoll(desk, { from: 'now' });
    passSeconds(120);
    await desk.call('crowd/close-poll', { pollId });
    passSeconds(120);
    await desk.receive([...fans(3, FOR_WILSON, { minute: 13 }), ...fans(2, FOR_SAKA, { minute: 15 })]);
    desk = await desk.restart();
    expect((await desk.call('crowd/poll', { pollId })).votes).toEqual([0, 3]);
    await desk.call('crowd/close-poll', { pollId, closed: false });
    expect((await desk.call('crowd/poll', { pollId })).votes).toEqual([2, 1]);
  });

  test('a rejected post is no vote, but its near-duplicates are, and so are those that the mood filter hides', async () => {
    const posts = votes();
    const desk = await openDesk(posts);
    const pollId = await openPoll(desk);
    await desk.reject(posts[0].id);
    const { thresholds } = await desk.call('settings', {});
    await desk.call('settings/update', { thresholds: { ...thresholds, moods: ['neutral'] } });
    expect(await desk.call('crowd/poll', { pollId })).toMatchObject({ votes: [29, 10], uncounted: 1 });
  });

  test('an edit changes its vote', async () => {
    const posts = votes();
    const desk = await openDesk(posts);
    const pollId = await openPoll(desk);
    expect((await desk.call('crowd/poll', { pollId })).votes).toEqual([30, 10]);
    await desk.revise(posts[0].id, { text: FOR_WILSON });
    expect((await desk.call('crowd/poll', { pollId })).votes).toEqual([29, 11]);
  });

  test('a poll that could not be counted or aired is refused', async () => {
    const desk = await openDesk([]);
    const answers = (...terms) => ({ options: terms.map((term, at) => ({ label: `Answer ${at}`, terms: [term] })) });
    await expect(openPoll(desk, answers('#Yes', 'yes'))).rejects.toThrow('would count for two answers');
    await expect(openPoll(desk, answers('yes', '?!'))).rejects.toThrow('no word, tag or emoji');
    await expect(openPoll(desk, { question: 'Is the referee shit?' })).rejects.toThrow('on the term list');
    await openPoll(desk);
    await expect(openPoll(desk)).rejects.toThrow('open already');
  });

  test.each([
    ['A PENALTY, surely', [0]],
    ['#Penalty', [0]],
    ['no penalty for me', [1]],
    ['#Dive', [1]],
    ['what a dive', []],
    ['penaltyspot, says @penalty', []],
    ['👍🏽', [0]],
    ['no penalty? Penalty!', [1, 0]],
  ])('“%s” gives the answers %j', (text, answers) => {
    const options = [{ terms: ['penalty', '👍'] }, { terms: ['no penalty', '#dive'] }];
    expect(answerFinder({ options })(text)).toEqual(answers);
  });
});

describe('the players', () => {
  const squads = squadsOf(
    parseMatch({
      home: { name: 'Arsenal', squad: ['Declan Rice', 'Rice D.', 'Martin Ødegaard', 'David Silva'] },
      away: { name: 'Newcastle', squad: ['Bernardo Silva', 'Scott McTominay'] },
    }),
  );

  test.each([
    ['Rice’s tackle! RICE!', ['Declan Rice']],
    ['chicken and rice', []],
    ['Odegaard to #McTominay', ['Martin Ødegaard', 'Scott McTominay']],
    ['Silva again', []],
    ['Bernardo Silva again', ['Bernardo Silva']],
    ['Martin Tyler loves it', []],
  ])('“%s” names %j', (text, names) => {
    expect(nameFinder(squads, [])(text).map((at) => squads[at].name)).toEqual(names);
  });

  test('only a squad’s names air, as spelt there, one voice an author, until they are struck', async () => {
    const desk = await openDesk([
      ...votes(),
      ...fans(30, FOR_SAKA, { minute: 11 }),
      // A match learns no name from copies.
      ...['goal', 'tackle', 'header', 'pass', 'save', 'cross'].flatMap((deed, at) =>
        fans(8, `${deed} ${at} by Gribble, a ${deed} for Arsenal, ${deed} against Newcastle`, { first: 50 + 8 * at }),
      ),
      ...fans(20, 'Arsenal need more from Martinelli in this match', { first: 100 }),
    ]);
    const { matchId } = desk;
    const count = () => desk.call('crowd/players', { matchId });
    expect((await count()).refusal).toContain('Neither team has a squad');
    await setSquads(desk, matchId, ['Bukayo Saka', 'Martinelli G.'], ['Callum Wilson']);
    await desk.settle();
    const { graphic, names, warnings } = await count();
    expect(graphic.crowd.players).toMatchObject([
      { name: 'Bukayo Saka', side: 'home', voices: 30, positive: 30 },
      { name: 'Martinelli', voices: 20 },
      { name: 'Callum Wilson', side: 'away', voices: 10, negative: 10 },
    ]);
    expect(JSON.stringify(graphic)).not.toContain('Gribble');
    expect(names[0]).toMatchObject({ name: 'Gribble', status: 'unlisted', voices: 48 });
    expect(warnings.join()).toContain('Gribble');

    await desk.call('crowd/strike', { matchId, name: 'Martinelli' });
    expect((await count()).graphic.crowd.players.map(({ name }) => name)).toEqual(['Bukayo Saka', 'Callum Wilson']);
    await desk.call('crowd/strike', { matchId, name: 'Martinelli', struck: false });
    await desk.call('settings/update', { terms: { added: [{ term: 'Bukayo' }], allowed: [] } });
    expect((await count()).graphic.crowd.players.map(({ name }) => name)).toEqual(['Martinelli', 'Callum Wilson']);
  });
});

describe('the mood', () => {
  test('each side’s turns with the goal, and never before it', async () => {
    const desk = await openDesk(turningMatch());
    await desk.call('moments/mark', { matchId: desk.matchId, kind: 'goal', side: 'home', at: atMinute(17.5) });
    const { moods, goals, voices } = (await desk.call('crowd/mood', { matchId: desk.matchId })).graphic.crowd;
    const signs = (line) => line.map((mood) => (mood > 0 ? '+' : '-')).join('');
    expect(signs(moods.home)).toBe('-'.repeat(20) + '+'.repeat(11));
    expect(signs(moods.away)).toBe('+'.repeat(20) + '-'.repeat(11));
    expect(goals).toEqual([{ side: 'home', minute: "18'", along: expect.closeTo(17.5 / 30) }]);
    expect(voices).toBe(60);
  });

  test('one fan who posts all the time is one voice, and a side with too few has no line', async () => {
    const felt = (author, side, sentiment) => ({ author, side, sentiment, timeMs: 0 });
    const posts = [
      ...Array.from({ length: 39 }, (_, at) => felt(`fan ${at}`, 'home', 1)),
      ...Array.from({ length: 500 }, () => felt('loud', 'home', -1)),
      ...Array.from({ length: 29 }, (_, at) => felt(`visitor ${at}`, 'away', 1)),
    ];
    const { moods } = await countMoods(posts, { fromMs: 0, toMs: 600_000 });
    expect(moods).toEqual({ home: [...Array(8).fill(0.95), null, null, null], away: [] });
  });

  test('posts without authors are refused in those words', async () => {
    const desk = await openDesk(fans(40, FOR_SAKA, { minute: 20, author: undefined }));
    expect((await desk.call('crowd/mood', { matchId: desk.matchId })).refusal).toContain('do not name their authors');
  });
});
