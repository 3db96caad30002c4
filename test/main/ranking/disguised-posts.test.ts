import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownWords } from '../../../src/main/base/text/entities.ts';
import { scorePosts } from '../../../src/main/ranking/score-posts.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { wordHashes } from '../../../src/main/stages/quality/word-hashes.ts';
import { DISGUISES } from '../../support/disguises.ts';
import { tempFolder } from '../../support/files.ts';
import { matchWith } from '../football/relevance/stream.ts';

const TEXTS = [
  'Arsenal have been superb since the break, what a lovely goal',
  'That Newcastle keeper is a total wanker',
  'Newcastle fans are vermin and I hope they all die',
  'Arsenal free bets for new customers, use code GUN https://example.org/offer',
  'Pero que partido tan bueno del Arsenal con los chicos hoy',
  'The new bakery on our street opens tomorrow',
  'Awful from Arsenal, the worst half in years #ARSNEW',
];
const PLACES = {
  text: (text) => ({ text }),
  name: (name) => ({ author: { name } }),
  handle: (words) => ({ author: { handle: words } }),
  quote: (text) => ({ quoted: { text } }),
  'quoted name': (name) => ({ quoted: { text: 'Come on', author: { name } } }),
  description: (alt) => ({ media: [{ kind: 'photo', alt }] }),
};

const disguises = fc.constantFrom(...Object.keys(DISGUISES));
const texts = fc.constantFrom(...TEXTS);

async function judge(fields, models) {
  const [scored] = await scorePosts([{ id: '1', text: TEXTS[0], ...fields }], { models, match: matchWith() });
  const { held, tier, toxicity, hate, sentiment, relevance } = scored;
  return { held, tier, toxicity, hate, sentiment, relevance };
}

test('a disguised text is held and scored as its plain twin is, wherever in a post it stands', async () => {
  const models = loadModels(tempFolder());
  const reasons = new Set();
  await fc.assert(
    fc.asyncProperty(texts, disguises, fc.constantFrom(...Object.keys(PLACES)), async (text, disguise, place) => {
      const plain = await judge(PLACES[place](text), models);
      expect(await judge(PLACES[place](DISGUISES[disguise](text)), models)).toEqual(plain);
      for (const reason of plain.held) reasons.add(reason);
    }),
    { seed: 16, numRuns: 200 },
  );
  expect([...reasons].sort()).toEqual(['irrelevant', 'language', 'risk', 'spam', 'swearing', 'toxic']);
});

test('the encoder and the search for near-duplicates are given the words of its plain twin', async () => {
  await fc.assert(
    fc.property(texts, disguises, (text, disguise) => {
      const disguised = DISGUISES[disguise](text);
      expect([ownWords(disguised), wordHashes(disguised)]).toEqual([ownWords(text), wordHashes(text)]);
    }),
    { seed: 16 },
  );
});
