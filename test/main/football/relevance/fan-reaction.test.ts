import { expect, it } from 'vitest';
import { fanReaction } from '../../../../src/main/football/relevance/fan-reaction.ts';

const VIVID = 'I have just woken the baby screaming at that, what a goal! 😍';
const score = (text, author = { followers: 200 }) => fanReaction({ id: '1', text, author });

it('puts a vivid reaction above a plain remark, a bare shout and a reply', () => {
  expect(score(VIVID)).toBeGreaterThan(0.9);
  for (const text of ['The full backs are pushing higher this half', 'Yes!', `@someone ${VIVID}`]) {
    expect(score(text)).toBeGreaterThan(0);
    expect(score(text)).toBeLessThan(0.7);
  }
});

it.each([{ verified: true }, { followers: 50_000 }, { handle: 'ToonNews' }, { bio: 'Football reporter' }])(
  'gives nothing to a club, an outlet or a big account: %o',
  (author) => expect(score(VIVID, author)).toBe(0),
);

it.each([
  'Arsenal 1-0 Newcastle',
  "56' Saka shoots low into the corner",
  'HT: goalless',
  'Free bets! I love it!',
  '#AFC',
])('gives nothing to an update or a bot: %s', (text) => expect(score(text)).toBe(0));

it('lets a fan mention the score', () => expect(score('2-0 and I am hugging strangers!')).toBeGreaterThan(0.3));
