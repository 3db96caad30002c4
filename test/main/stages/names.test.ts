import { describe, expect, test } from 'vitest';
import { isRiskyName } from '../../../src/main/stages/terms/risky-name.ts';
import { TermList } from '../../../src/main/stages/terms/term-list.ts';

const authorOf = (name: string) => (name.startsWith('@') ? { handle: name.slice(1) } : { name });
const tierOf = (author: object, list = new TermList()) => list.check({ id: '1', text: 'Great goal', author }).tier;

describe('a name is risky', () => {
  test.each(['Mike Hunt', 'Myke Hunt', '@DrBenDover_7', 'Hugh Jarce', 'Mike Ock', 'Dick Hedd', '𝐖𝐚𝐲𝐧𝐞 𝐊𝐞𝐫𝐫'])(
    'if it is rude aloud: %s',
    (name) => expect(isRiskyName(authorOf(name))).toBe(true),
  );

  test.each([
    '@Adolf_1488',
    '@lee14_88',
    '@hh88lad',
    'White Power Pete',
    '@h1tler_fc',
    'Harold Shipman',
    '@TedBundy99',
  ])('if it is a code, a slogan or a notorious name: %s', (name) => expect(isRiskyName(authorOf(name))).toBe(true));
});

describe('real names', () => {
  test.each([
    'Phuc Le',
    'Dick de Jong',
    'Fanny Moreau',
    'Porntip Saetang',
    'Aoi Takeshita',
    'Karen Dykes',
    'Mark Hunt',
    'Anna Lee',
    'Fred Weston',
    'Adolfo Gaich',
    'Nazir Khan',
    '@jo_1988',
    '@henry14',
    '@user9914887',
  ])('%s passes', (name) => {
    expect([isRiskyName(authorOf(name)), tierOf(authorOf(name))]).toEqual([false, 0]);
  });

  test.each(['Big Dick', 'Dick Head', 'Dirty Dykes', 'Saka Coon', 'Fanny Dick', 'Dick Wanker'])(
    '%s is not one',
    (name) => {
      expect(tierOf({ name })).toBeGreaterThan(0);
    },
  );

  test('a real display name vouches for that word of its handle, and for no other', () => {
    expect(tierOf({ name: 'Fanny Moreau', handle: 'fanny_om' })).toBe(0);
    expect(tierOf({ name: 'Fanny Moreau', handle: 'fanny_twat' })).toBe(3);
  });

  test('a term that the station added is held in a real name too', () => {
    const list = new TermList({ added: [{ term: 'fanny', tier: 3 }], allowed: [] });
    expect(tierOf({ name: 'Fanny Moreau' }, list)).toBe(3);
  });
});
