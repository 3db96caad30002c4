import { describe, expect, it } from 'vitest';
import { isForeign, isRepost, isTruncated } from '../../../../src/main/stages/quality/quality.ts';

const post = (text, more = {}) => ({ id: '1', text, ...more });
const LONG = 'We have been the better side for most of this half and it really ought to be showing on the scoreboard';

describe('truncation', () => {
  it.each([
    `${LONG} by n… https://t.co/abc`,
    `${LONG} by n... http://t.co/abc #AFC`,
    `RT @fan: ${LONG} ${LONG}`.slice(0, 139) + '…',
    'He cut inside, beat two men and put it in the…',
  ])('holds %s', (text) => expect(isTruncated(post(text))).toBe(true));

  it.each([
    'Not again…',
    `${LONG}...`,
    'Well… that was a goal',
    `${LONG} https:// example.com/match-re port-1 …`,
    `${LONG} pic.twitter.com/abc …`,
    `RT @fan: ${LONG} by now and more. https://t.c…`,
  ])('passes %s', (text) => expect(isTruncated(post(text))).toBe(false));

  it("goes by the post's own field", () => expect(isTruncated(post('Goal', { truncated: true }))).toBe(true));
});

it('knows a repost by its field or a leading RT @', () => {
  const posts = [post('Goal', { isRepost: true }), post('RT @fan: Goal'), post('So true RT @fan: Goal')];
  expect(posts.map(isRepost)).toEqual([true, true, false]);
});

describe('language', () => {
  it.each([
    'Qué golazo del equipo, por fin una alegría',
    'Какой красивый гол',
    'すごいゴールだった',
    'Dzisiaj nasza obrona wyglada naprawde bardzo slabo',
    'Nossa seleção hoje: Everton, Paulo, Marcos',
  ])('holds %s', (text) => expect(isForeign(post(text))).toBe(true));

  it.each([
    'YESSSS BRUUUNOOO',
    '😍😍😍',
    'Ødegaard, Aubameyang, Tomiyasu, Lokonga, Saka',
    'De Bruyne de Gea',
    'absolutely shambolic defending lads',
    'Vamos Arsenal!',
    'Szczęsny! Błaszczykowski! wonderful',
    '',
  ])('passes %j', (text) => expect(isForeign(post(text))).toBe(false));

  it("goes by the post's own field, unless that is undetermined", () => {
    expect(['es', 'en-GB', 'und', 'qme'].map((lang) => isForeign(post('What a goal', { lang })))).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(isForeign(post('Какой красивый гол', { lang: 'und' }))).toBe(true);
  });
});
