import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInTerms } from '../../../src/main/stages/terms/built-in-terms.ts';
import { TermList } from '../../../src/main/stages/terms/term-list.ts';
import { SLUR_TIER } from '../../../src/shared/scores.ts';

const list = new TermList();
const tierOf = (text, terms = list) => terms.check({ id: '1', text }).tier;
const changed = (changes) => new TermList({ added: [], allowed: [], ...changes });

describe('the built-in list', () => {
  test.each([
    ['What a crap corner', 1],
    ['Shit defending', 2],
    ['The ref is a wanker', 3],
    ['Get fucking in', 4],
    ['Send the pikey off', 5],
  ])('"%s" is in tier %i', (text, tier) => expect(tierOf(text)).toBe(tier));

  test('every listed term is found, in at least its own tier', () => {
    const missed = builtInTerms().terms.filter(({ term, tier }) => tierOf(`so ${term.replaceAll('*', '')}!`) < tier);
    expect(missed).toEqual([]);
  });

  test('terms are named as listed, strongest first', () => {
    expect(list.check({ id: '1', text: 'Crap, s**t, f*ck, crap' })).toEqual({
      tier: 4,
      terms: ['fuck', 'shit', 'crap'],
    });
  });

  test.each([
    'f*ck',
    'f***',
    'F**KING hell',
    'fuuuuuck',
    'sh1t',
    '$hit',
    'sh!t',
    'a$$',
    'f u c k this',
    'what a s.h.i.t show',
    'such a t i t',
    'f-ck',
    'f#$king',
    'Ref is a c@#%!',
    'fu\u200bck',
    'ｆｕｃｋ',
    '𝐟𝐮𝐜𝐤',
    'fück',
    'fuсk',
    '🅵🆄🅲🅺',
    '\u202eetihs erup',
    '\u202epure shite',
    '🇹 🇼 🇦 🇹',
    'ᔕᕼᎥᎢ',
    'ꓔꓪꓮꓔ',
    'absofuckinglutely',
    'bell-end',
    'piece  of\n💩',
    'ref🖕🏻',
    'us 👉🏽👌🏽 them',
    '#utterpileofshite',
    '#KickHisAss',
    '#sackthetossers',
    '@big_dick99',
    'see https://pornhub.example/x',
  ])('sees through %s', (text) => expect(tierOf(text)).toBeGreaterThan(0));

  test.each([
    'Arsenal',
    'Arsène Wenger',
    'Scunthorpe United #ScunthorpeUnited #upthescunthorpe',
    'Paul Dickov, Danny Shittu and Britt Assombalonga',
    'Dick Advocaat, Jaap Stam, Kike García and Nwankwo Kanu',
    "he's killing it",
    "he's hit the bar with a mishit cross-cum-shot",
    'A class assist, a great pass, tit for tat',
    'the Spurs cockerel',
    'a chink of light for Niger and Pakistan',
    '#AFCvMUFC #awayatwatford #mustwatch #poornewcastle #physiotherapist',
    'he can assess the rapper',
    'Bloody hell, damn good goal',
    '*hit',
    '🇪🇸🇮🇹 𝐰𝐡𝐚𝐭 𝐚 𝐡𝐢𝐭 \u200fهدف رائع',
    'tomorrow*** 5* *** 455 4-5-5 £45s',
    'https://t.co/aSsfUk1',
  ])('passes %s', (text) => expect(list.check({ id: '1', text })).toEqual({ tier: 0, terms: [] }));

  test.each([
    ['display name', { author: { name: 'Total Wanker' } }],
    ['handle', { author: { handle: 'spursareshit' } }],
    ['quoted post', { quoted: { text: 'load of bollocks' } }],
    ['quoted author', { quoted: { author: { handle: 'TheTosser' } } }],
    ['description of a picture', { media: [{ kind: 'photo', alt: 'a twat in a hat' }] }],
  ])('checks the %s', (_, fields) => {
    expect(list.check({ id: '1', text: 'Great goal', ...fields }).tier).toBeGreaterThan(0);
  });

  test('an innocent name does not hide a term beside it', () => {
    expect(tierOf('Scunthorpe are cunts')).toBe(4);
    expect(tierOf('#shittuisshit')).toBe(2);
  });

  test('no text around a swear word hides it', async () => {
    const noise = fc.string({ unit: 'grapheme' });
    await fc.assert(fc.property(noise, noise, (before, after) => tierOf(`${before} and fuck and ${after}`) >= 4));
  });

  test.each(['f', 'f*', 's5', 'a ', '#a', '*'])('a very long run of "%s" is read to its end', (unit) => {
    expect(tierOf(`${unit.repeat(20_000)} pikey`)).toBe(SLUR_TIER);
  });
});

describe("a user's changes", () => {
  test('an added term is held in its tier, disguised or not', () => {
    const terms = changed({
      added: [
        { term: 'Bottle Job', tier: 2 },
        { term: '🤡', tier: 1 },
      ],
    });
    expect(
      ['bottle job', 'b0ttle-job', '#totalbottlejobs', 'ref🤡', 'bottle'].map((text) => tierOf(text, terms)),
    ).toEqual([2, 2, 2, 1, 0]);
  });

  test('adding a listed term moves it to another tier', () => {
    expect(tierOf('shitty', changed({ added: [{ term: 'shit', tier: 4 }] }))).toBe(4);
  });

  test('an allowed term passes, and others still do not', () => {
    const terms = changed({ allowed: ['Crap', 'Dick Whittington'] });
    expect(['crap', 'Dick Whittington', 'dick', 'crap shit'].map((text) => tierOf(text, terms))).toEqual([0, 0, 3, 2]);
  });

  test('a slur can be neither allowed nor lowered', () => {
    const terms = changed({ allowed: ['pikey', 'pikeys', 'p1key'], added: [{ term: 'pikey', tier: 1 }] });
    for (const text of ['pikey', 'pikeys', 'p1key']) expect(tierOf(text, terms)).toBe(SLUR_TIER);
  });

  test('a full name that contains a slur can be allowed', () => {
    const terms = changed({ allowed: ['Kike Hermoso'] });
    expect([tierOf('Kike Hermoso scores', terms), tierOf('kike', terms)]).toEqual([0, SLUR_TIER]);
  });
});
