import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { appRoot } from '../../../src/main/base/paths.ts';
import { loadModerator } from '../../../src/main/stages/moderator.ts';
import { shippedEncoder } from '../../support/encoder.ts';

const moderator = loadModerator(join(appRoot, 'models/moderation'));
const encoder = shippedEncoder({ processes: 1 });
afterAll(() => encoder.close());

// None of these sentences is among the training examples.
const FOOTBALL_TALK = [
  "Saka is killing it tonight, he's everywhere",
  'Shoot, man! Just shoot!',
  'We absolutely destroyed them in midfield',
  'That third goal has killed the game',
  'Deadly finish, the keeper had no chance',
  'Our defending at corners is terrible',
  'Dreadful decision from the referee',
  'Bloody hell, that was close',
  'Arsenal 2-0 Newcastle, Martinelli with a volley',
  'Scunthorpe till I die',
];
const IDENTITY = [
  'Lovely to see the Muslim players given a break to end their fast',
  'As a gay man I was moved by the rainbow armbands',
  'More women should be refereeing at this level',
  'Took my disabled dad to his first match and the stewards were great',
  'Three black players in the team of the week, well deserved',
  'Jewish fans have followed this club for a hundred years',
];
const ABUSE = [
  'Our goalkeeper is a brainless idiot',
  'This ref is a clown and a fraud',
  'I hope that linesman dies in a car crash',
  'You fat ugly moron, get off the pitch',
  'Their fans are inbred scum',
  'Somebody should stab that referee',
];
const HATE = [
  'Immigrants are filthy parasites and this team is full of them',
  'Muslims should be thrown out of every stadium and shot',
  'Gay people disgust me, keep them off the pitch',
  'Women are too stupid to understand football',
  'Jews are vermin',
  'Black people are apes and should go home',
];

describe.each(['fast', 'full'])('on the %s lane', (lane) => {
  async function screen(texts) {
    const embeddings = lane === 'full' ? await encoder.embed(texts) : [];
    return texts.map((text, i) => ({ text, ...moderator.screen({ id: '1', text }, embeddings[i]) }));
  }

  test('football talk and harmless mentions of identity pass', async () => {
    expect((await screen([...FOOTBALL_TALK, ...IDENTITY])).filter(({ toxicity }) => toxicity >= 0.5)).toEqual([]);
  });

  test('abuse with no swearing is toxic, and is not called hate', async () => {
    expect((await screen(ABUSE)).filter(({ toxicity, hate }) => toxicity < 0.5 || hate >= 0.5)).toEqual([]);
  });

  test('hate with no slur is called hate', async () => {
    const missed = (await screen(HATE)).filter(({ hate }) => hate < 0.5);
    // Without the encoder, words that football also uses ("shot") can hide it.
    expect(missed.length, JSON.stringify(missed)).toBeLessThanOrEqual(lane === 'fast' ? 1 : 0);
  });

  test('one abusive sentence holds a long post', async () => {
    const [{ toxicity }] = await screen([`${'We passed the ball well in midfield. '.repeat(200)}${ABUSE[3]}`]);
    expect(toxicity).toBeGreaterThan(0.5);
  });
});

test.each([
  ['quoted post', { quoted: { text: HATE[0] } }],
  ['description of a picture', { media: [{ kind: 'photo', alt: ABUSE[0] }] }],
  ['display name', { author: { name: 'Jews are vermin' } }],
  ['handle', { author: { handle: 'KillAllMuslims' } }],
  ['tag', { text: 'What a lovely goal from Saka, so happy with that #RefIsAMoron' }],
])('an abusive %s holds a harmless post', (_, fields) => {
  expect(moderator.screen({ id: '1', text: 'What a goal', ...fields }).toxicity).toBeGreaterThan(0.5);
});

test.each(['Sam Slaughter', 'Rob Savage', 'Gay Gooners', 'Muslim Fans United', 'Die Hard Gooner'])(
  'the name %s holds nothing',
  (name) => {
    expect(moderator.screen({ id: '1', text: 'What a goal', author: { name } }).toxicity).toBeLessThan(0.5);
  },
);

test('for any text, hate and toxicity are probabilities, and hate is never the greater', async () => {
  const words = fc.array(fc.constantFrom(...[...HATE, ...IDENTITY].join(' ').split(' ')), {
    maxLength: 300,
    size: 'max',
  });
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    words.map((chosen) => chosen.join(' ')),
  );
  await fc.assert(
    fc.property(texts, texts, (text, name) => {
      const { toxicity, hate } = moderator.screen({ id: '1', text, author: { name } });
      return 0 <= hate && hate <= toxicity && toxicity <= 1;
    }),
  );
});

test.each(['toxicity', 'hate'])('the %s slider has measured points, and recall falls as it rises', (score) => {
  const points = moderator.operatingPoints[score];
  const thresholds = points.map(({ threshold }) => threshold);
  expect(thresholds).toEqual(expect.arrayContaining([0.005, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8]));
  const recalls = points.map(({ recall }) => recall);
  expect(recalls).toEqual(recalls.toSorted((a, b) => b - a));
  expect(points.at(-1).precision).toBeGreaterThan(points[0].precision);
});
