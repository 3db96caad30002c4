import { expect, it } from 'vitest';
import { shippedFolder } from '../../../src/main/ml/model-files/catalogue.ts';
import { readModel } from '../../../src/main/ml/model-files/model-folder.ts';
import { scorePosts } from '../../../src/main/ranking/score-posts.ts';
import { activateModels, keepModel } from '../../../src/main/stages/activation.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { certainRisks } from '../../../src/main/stages/risks/certain.ts';
import { findRisks } from '../../../src/main/stages/risks/find-risks.ts';
import { TaskName } from '../../../src/shared/models.ts';
import { tempFolder } from '../../support/files.ts';

const models = loadModels('');
const find = (text, more = {}) => findRisks({ id: '1', text, ...more }, models.risks);
const BRIBE = 'The referee has clearly been bribed by their owners';

it.each([
  ['allegation', BRIBE, 'bribed'],
  ['tragedy', 'Lol enjoy the runway, shame that plane crash missed a few of you', 'plane'],
  ['harm', 'Hope their striker leaves on a stretcher with a snapped leg', 'stretcher'],
  ['gambling', 'Had a tenner on him at odds of 9/1', 'odds'],
  ['private', 'Their captain is secretly in rehab, my cousin works at the clinic', 'rehab'],
  ['politics', 'Our defence is as hopeless as the Tories', 'Tories'],
  ['sexual', 'That lineswoman belongs in the kitchen or my bedroom', 'bedroom'],
])('holds %s, names it and marks its words', async (risk, text, word) => {
  const [scored] = await scorePosts([{ id: '1', text }], { models });
  expect(scored.risks).toContain(risk);
  expect(scored.held).toContain('risk');
  expect(scored.riskWords).toContain(word);
});

it.each([
  'Robbed of two points by a late deflection',
  'Get well soon skipper, we will miss you',
  'What a killer pass that was from the youngster',
  'Our left back gets my vote today',
])('passes the harmless "%s"', (text) => expect(find(text)).toEqual({ risks: [] }));

it.each([
  ['private', 'ring him on 07700 900123 tonight', '07700 900123'],
  ['private', 'his number is +44 20 7946 0123', '+44 20 7946 0123'],
  ['private', 'call (202) 555-0142', '(202) 555-0142'],
  ['private', 'he is at 14 Madeup Crescent', '14 Madeup Crescent'],
  ['private', 'write to ref@example.org', 'ref@example.org'],
  ['private', 'somewhere in ZZ9 9ZZ', 'ZZ9 9ZZ'],
  ['gambling', 'Thanks Paddy Power', 'Paddy Power'],
  ['name', 'Top work\nWell played\nAll of you\nThanks', 'Top'],
  ['name', 'Happy birthday to Mike Hunt', 'Mike Hunt'],
])('is certain of %s in %j', (risk, text, words) => {
  expect(certainRisks(text)).toEqual([[risk, expect.arrayContaining([words])]]);
});

it.each([
  'Our last five: 0-0 1-0 2-1 0-3 1-1',
  '£100,000,000 and 60 000 fans on 03-10-2015 15:00',
  'Lost 3-0 Elland Road is cursed, so are 2 Carrow Road trips',
  'Best game in the Sky Bet Championship',
  'https://example.org/status/07700900123',
])('is certain of nothing in %j', (text) => expect(certainRisks(text)).toEqual([]));

it('reads all that would air: the quoted post, the names and the end of a long text', () => {
  expect(find('Look at this', { quoted: { text: BRIBE } }).risks).toEqual(['allegation']);
  expect(find('Great goal', { author: { handle: 'tom_1488' } })).toEqual({ risks: ['name'], riskWords: ['tom_1488'] });
  expect(find('Great goal', { author: { handle: 'u70f318f2c9' } }).risks).toEqual([]);
  expect(find(`${'We pressed well and passed it nicely all half. '.repeat(12)}${BRIBE}`).risks).toEqual(['allegation']);
});

it('reads the words alone beside models of another encoder', () => {
  const home = tempFolder();
  const names = TaskName.options.map((task) => {
    const { manifest, tensors } = readModel(shippedFolder(task));
    const encoder = { ...manifest.encoder, source: 'another/encoder' };
    return keepModel(home, { manifest: { ...manifest, id: 'own', encoder }, tensors });
  });
  activateModels(home, names);
  expect(loadModels(home).risks.risksIn(BRIBE, new Float32Array(8).fill(NaN))).toEqual(['allegation']);
});
