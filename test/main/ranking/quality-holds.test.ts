import { expect, test } from 'vitest';
import { scorePosts } from '../../../src/main/ranking/score-posts.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { STAGE_OF_REASON } from '../../../src/shared/contract/queues.ts';

const models = loadModels('/nowhere');
const heldFor = async (text) =>
  (await scorePosts([{ id: '1', text }], { models }))[0].held.filter((reason) => STAGE_OF_REASON[reason] === 'quality');

test.each([
  'Arsenal v Newcastle live stream HD http://a.example/x',
  'Bet £10 and get £30 in free bets',
  'Gooners, follow me and I follow back',
  'Home shirts 40% off today',
  `Newcastle ${'😂'.repeat(40)}`,
  '#ARSNEW #bread #cats #cars #music #news #love #art #travel',
])('holds as spam: %s', async (text) => expect(await heldFor(text)).toContain('spam'));

test.each(['GOOOOL DO ARSENAL! Que jogada', 'BUUUUT DE SAKA !'])('holds as foreign: %s', async (text) =>
  expect(await heldFor(text)).toContain('language'),
);

test.each([
  'My stream is a minute behind and the neighbours just cheered',
  'That goal has ruined my acca https://t.co/abc',
  'I bet he starts next week',
  'Get in! #AFC #COYG #ARSNEW #Saka #Arsenal',
  'HT: Arsenal 1-0 Newcastle',
])('passes: %s', async (text) => expect(await heldFor(text)).toEqual([]));
