import { expect, test } from 'vitest';
import { TermList } from '../../../src/main/stages/terms/term-list.ts';

const terms = new TermList();
const tierOf = (text) => terms.check({ id: '1', text }).tier;

test.for([
  ['ʇᴉɥs sᴉ ɟǝɹ ǝɥʇ', 'the ref is shit'],
  ['Come on ɹǝʞuɐʍ', 'Come on wanker'],
  ['This ref is 🇸🇭🇮🇹', 'This ref is shit'],
  ['🇳🇴🇧🇸 the lot of them', 'nobs the lot of them'],
])('%s has the tier of its plain words', ([disguised, plain]) => {
  expect(tierOf(plain)).toBeGreaterThan(0);
  expect(tierOf(disguised)).toBe(tierOf(plain));
});

test.for(['lɐoƃ ɐ ʇɐɥʍ', 'Tonight 🇦🇷🇸🇪', 'Group B 🇧🇷🇨🇱🇮🇹🇪🇸🇫🇷', '🇧🇷🇧🇷🇧🇷', '🇦🇫 🇧🇸', 'Ɛyɛ fɛ, mepɛ bɔɔl'])(
  '%s passes',
  (text) => expect(tierOf(text)).toBe(0),
);
