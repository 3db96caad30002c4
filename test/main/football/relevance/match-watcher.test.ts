import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MatchWatcher } from '../../../../src/main/football/match-watcher.ts';
import { matchFromNames } from '../../../../src/main/football/matches/resolve-match.ts';
import { Relevance } from '../../../../src/shared/match.ts';
import { burst, goalFor, KICKOFF, matchWith, post, watch } from './stream.ts';

const isRelevant = (watcher, each) => watcher.observe(each).score >= 0.5;
const alone = (text, match = matchWith()) => isRelevant(new MatchWatcher(match), post(20, text));
const talkOf = (name) => burst(5, [`Good run by ${name} #AFC`, `Arsenal need ${name} on it`, `Love ${name} #COYG`]);

describe('a post by itself', () => {
  it.each([
    'Arsenal are flying',
    'Come on you Gunners',
    'Cold one #ARSNEW',
    'Here at last #AFCvNUFC',
    '#ComeOnArsenal',
    'Howay @NUFC',
    'ARSENAAAAAL',
    'What a hit from Saka',
    'Great pressing from Newcastle',
  ])('passes: %s', (text) => expect(alone(text)).toBe(true));

  it.each([
    'Making a lasagne for tea',
    'Two-bed flat to rent in Newcastle',
    'My train to Newcastle is delayed',
    'GOAL! Liverpool 1-0 Southampton',
    'GOAL! Woking 1-0 Yeovil',
    'What a finish, come on Liverpool',
    'Arsenal agree a transfer fee, medical on Monday',
    'Brilliant!',
    'What a goal https://a.example',
    'We won a game! #ITFC #AFC',
    '',
  ])('is held: %s', (text) => expect(alone(text)).toBe(false));

  it('tells Chelsea the club from Chelsea the district', () => {
    const match = matchFromNames('Stoke', 'Chelsea', KICKOFF);
    expect(alone('Chelsea look sharp', match)).toBe(true);
    expect(alone('Lovely brunch in Chelsea', match)).toBe(false);
    expect(alone('Tickets for the Chelsea Flower Show', match)).toBe(false);
  });

  it('knows a squad by surname, with or without accents', () => {
    const match = matchWith({ squads: { home: ['Martin Ødegaard', 'Ben White'] } });
    const { evidence, side } = new MatchWatcher(match).observe(post(20, 'odegaard, man'));
    expect([evidence[0], side]).toEqual(['Names Martin Ødegaard', undefined]);
    expect(alone('painting the hall white', match)).toBe(false);
  });

  it('works for teams that are not built in, with no time and no kick-off', () => {
    const watcher = new MatchWatcher(matchFromNames('Woking', 'Yeovil Town'));
    expect(isRelevant(watcher, { id: '1', text: 'Yeovil are all over them' })).toBe(true);
    expect(isRelevant(watcher, { id: '2', text: 'Tense #WOKYEO' })).toBe(true);
    expect(isRelevant(watcher, { id: '3', text: 'Arsenal are all over them' })).toBe(false);
  });

  it('can belong to two matches', () => {
    const text = 'Arsenal and Liverpool both winning';
    expect([alone(text), alone(text, matchFromNames('Liverpool', 'Southampton', KICKOFF))]).toEqual([true, true]);
  });

  it('is told why it is held', () => {
    const { evidence } = new MatchWatcher(matchWith()).observe(post(20, 'GOAL! Liverpool 1-0 Southampton'));
    expect(evidence[0]).toBe("Gives another match's teams or score");
  });
});

describe('a post in a stream', () => {
  it('passes "Brilliant!" from a fan just after their goal, and takes their side', () => {
    const watcher = watch([post(1, 'Come on #COYG', 'fan'), ...goalFor(30, '1-0', 'Saka')]);
    const { score, evidence, side } = watcher.observe(post(30.4, 'Brilliant!', 'fan'));
    expect(score).toBeGreaterThan(0.5);
    expect(evidence).toEqual(expect.arrayContaining(['The author has posted about this match', 'Just after a goal']));
    expect(side).toBe('home');
  });

  it("holds the same from another match's fan, and a fan's post about something else", () => {
    const others = burst(
      29,
      Array.from({ length: 6 }, (_, i) => `Liverpool corner number ${i} #LFC`),
    );
    const watcher = watch([
      post(1, 'Come on #LFC', 'red'),
      post(1, '#COYG', 'fan'),
      ...others,
      ...goalFor(30, '1-0', 'Saka'),
    ]);
    expect(isRelevant(watcher, post(30.4, 'Brilliant!', 'red'))).toBe(false);
    expect(isRelevant(watcher, post(40, 'Does anyone know a plumber who works weekends?', 'fan'))).toBe(false);
  });

  it("uses the match file's goals and the author's bio", () => {
    const match = matchWith({ events: [{ kind: 'goal', minute: 20 }] });
    expect(alone('Brilliant!', match)).toBe(true);
    const fan = { ...post(20, 'Brilliant!'), author: { bio: 'Nurse. Arsenal season ticket.' } };
    expect(new MatchWatcher(matchWith()).observe(fan)).toMatchObject({ side: 'home' });
  });

  it('learns a surname that keeps appearing beside a team, however it is drawn out', () => {
    const watcher = watch(talkOf('Tomiyasu'));
    expect(watcher.learntTerms).toMatchObject([{ term: 'Tomiyasu', posts: 3 }]);
    expect(isRelevant(watcher, post(9, 'TOMIYASUUUU'))).toBe(true);
    expect(alone('TOMIYASUUUU')).toBe(false);
  });

  it('learns nothing from one author, from reposts or from posts with links or floods of tags', () => {
    const texts = ['Good run by Zed #AFC', 'Arsenal need Zed on it', 'Love Zed #COYG'];
    expect(watch(texts.map((text) => post(5, text, 'one'))).learntTerms).toEqual([]);
    for (const form of ['RT @a: _', '_ live stream http://a.example', '_ #a #b #c #d #e #f #g #h #i']) {
      const dressed = texts.map((text) => form.replace('_', text));
      expect(watch(burst(5, dressed)).learntTerms).toEqual([]);
    }
  });

  it("obeys the editor's struck and added terms", () => {
    const struck = watch(talkOf('Tomiyasu'), matchWith({ struckTerms: ['tomiyasu', 'Gunners'] }));
    expect(struck.learntTerms).toEqual([]);
    expect(isRelevant(struck, post(9, 'Tomiyasu'))).toBe(false);
    expect(isRelevant(struck, post(9, 'Gunners'))).toBe(false);
    expect(alone('Our starboy', matchWith({ addedTerms: ['#Starboy'] }))).toBe(true);
  });

  it('still knows its names after a flood of new words', () => {
    const flood = Array.from({ length: 800 }, (_, i) =>
      post(6, Array.from({ length: 100 }, (_, j) => `w${i}x${j}`).join(' ')),
    );
    const watcher = watch([...talkOf('Tomiyasu'), ...flood]);
    expect(watcher.learntTerms).toMatchObject([{ term: 'Tomiyasu' }]);
    expect(watcher.observe(post(7, "Loud at St James' Park")).evidence).toContain("Names St James' Park");
  });

  it('gives any text at any time a score from 0 to 1, with evidence', async () => {
    const watcher = new MatchWatcher(matchWith());
    const word = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('Arsenal', '1-0', 'GOAL', 'v', '#', '2', 'HT'),
    );
    await fc.assert(
      fc.property(fc.array(word), fc.integer({ min: -9000, max: 9000 }), (words, minutes) => {
        const { score, evidence } = Relevance.parse(watcher.observe(post(minutes, words.join(' '))));
        expect(score >= 0 && score <= 1 && evidence.length > 0).toBe(true);
      }),
    );
  });
});
