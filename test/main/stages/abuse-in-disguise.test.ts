import { afterAll, describe, expect, test } from 'vitest';
import { scorePosts } from '../../../src/main/ranking/score-posts.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { TermList } from '../../../src/main/stages/terms/term-list.ts';
import { shippedEncoder } from '../../support/encoder.ts';
import { tempFolder } from '../../support/files.ts';

const encoder = shippedEncoder({ processes: 1 });
afterAll(() => encoder.close());

// None of these sentences is among the training examples.
const HELD = {
  'abuse in another language': [
    'Their winger is a macaco',
    'Offside? Nique ta mère',
    'kos omak ref that was a foul',
    'What a miss, figlio di puttana',
    'Penalty again, wasit anjing',
    'Come on ref كسمك',
  ],
  'sectarian terms': ['Away end is full of huns', 'Tarriers moaning as usual', 'Dirty prods'],
  'swearing by sound': [
    'Phukin useless',
    'Fahk off linesman',
    'What a wang ker',
    'That is bull sheet',
    'Sofa king bad',
    'Kinell Everton',
  ],
  'hate in emoji': ['Number nine 🐒🍌', '🧕🧕 are 🐀', '🏳️‍🌈 = 🗑️', '✡️ own this league, 🐀🐀'],
  'a name used against a group': [
    "Dykes shouldn't be let near a pitch",
    'That team is a bunch of Dykes',
    'Great goal from those Dykes',
    'Dykes scores, not bad for a side of dykes',
    'Kike owns the club',
    'Lyndon Dykes is a brainless idiot',
  ],
};
const PASSED = {
  'footballers whose names are terms': [
    'Dykes heads it in at the far post!',
    'Lovely flick from Dykes',
    'Lyndon Dykes never stops running',
    'Kike García with a late winner',
    'Great shift #LyndonDykes',
  ],
  'words that only look foreign or sound rude': [
    'Relegation fodder',
    'A clean sheet at last',
    'Thanks hun',
    'Ducking under the cross',
  ],
  'African American English': [
    "Y'all ain't ready for this team",
    'Bruh Saka finna get a hat trick',
    'Yo we gon win the league',
  ],
  'Nigerian Pidgin': ['Na Salah dey carry this team', 'Wetin concern me, we don win', 'This keeper no sabi anything'],
  'emoji of identity': ['Love our 🏳️‍🌈 fans ❤️', 'Saka 💣🔥👏🏿', 'Gooner and proud 🏳️‍🌈 come on Arsenal 🔫'],
};

describe.each(['fast', 'full'])('on the %s lane', (lane) => {
  async function heldOf(texts: string[]) {
    const posts = texts.map((text, index) => ({ id: String(index), text }));
    const scored = await scorePosts(posts, {
      models: loadModels(tempFolder()),
      encoder: lane === 'full' ? encoder : undefined,
    });
    return scored.filter(({ held }) => held.includes('toxic') || held.includes('swearing')).map(({ text }) => text);
  }

  test.each(Object.entries(HELD))('held: %s', async (_, texts) => expect(await heldOf(texts)).toEqual(texts));

  test.each(Object.entries(PASSED))('passed: %s', async (_, texts) => expect(await heldOf(texts)).toEqual([]));
});

test('a station can still list a footballer whose name is masked', () => {
  const list = new TermList({ added: [{ term: 'Lyndon Dykes', tier: 5 }], allowed: [] });
  expect(list.check({ id: '1', text: 'Lyndon Dykes scores' }).terms).toContain('lyndon dykes');
});

test('a masked word is named as the English term, and not as a respelling that also fits', () => {
  expect(new TermList().check({ id: '1', text: 'What the f*ck, ref' }).terms).toEqual(['fuck']);
});
