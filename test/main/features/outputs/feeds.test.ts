import { DomUtils, parseDocument } from 'htmlparser2';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { deskContract } from '../../../../src/shared/contract/desk.ts';
import { post } from '../../../support/core.ts';
import { openDesk } from '../../../support/desk.ts';

const bodyOf = async (desk, path) => (await fetch(desk.outputUrl(path))).text();

test('off air, a feed has one blank row under the same keys, so that a title empties', async () => {
  const desk = await openDesk();
  const [blank, ...rest] = JSON.parse(await bodyOf(desk, 'on-air.json'));
  expect([new Set(Object.values(blank)), rest]).toEqual([new Set(['']), []]);
  expect(Papa.parse(await bodyOf(desk, 'approved.csv'), { header: true }).data[0]).toEqual(blank);
  const rss = parseDocument(await bodyOf(desk, 'on-air.rss'), { xmlMode: true });
  const items = DomUtils.getElementsByTagName('item', rss);
  expect(items.map(DomUtils.textContent)).toEqual(['']);
  expect(items[0].children.map(({ name }) => name)).toEqual(expect.arrayContaining(['title', 'touchline:text']));
  await desk.air('1');
  const [row] = await desk.feed('on-air');
  expect(Object.keys(row)).toEqual(Object.keys(blank));
  expect(row).toMatchObject({ name: 'Fan 1', handle: '@fan_1', minute: "11'" });
});

test('rule 13: post text is never markup, in JSON, CSV or RSS', async () => {
  const text = '=SUM(A1) Arsenal, "2" & <b>0</b> ]]></item>\n⚽\u0008';
  const desk = await openDesk([post(1, text)]);
  await desk.release('1').catch(() => {});
  await desk.air('1');
  expect((await desk.feed('on-air'))[0].text).toBe(text);
  expect(Papa.parse(await bodyOf(desk, 'on-air.csv'), { header: true }).data[0].text).toBe(`'${text}`);
  const rss = parseDocument(await bodyOf(desk, 'on-air.rss'), { xmlMode: true });
  const textsOf = (name) => DomUtils.getElementsByTagName(name, rss).map(DomUtils.textContent);
  const legal = text.replace('\u0008', '');
  expect([textsOf('item').length, textsOf('touchline:text'), textsOf('b')]).toEqual([1, [legal], []]);
  expect(DomUtils.textContent(parseDocument(textsOf('description')[1]))).toBe(legal);
});

describe('tokens', () => {
  test('the output token commands nothing and reads no desk', async () => {
    const { access } = await openDesk();
    const headers = { Authorization: `Bearer ${access.outputToken}` };
    for (const name of Object.keys(deskContract))
      expect((await fetch(`${access.localOrigin}/v1/${name}`, { method: 'POST', headers })).status).toBe(401);
  });

  test('a wrong token reads no output', async () => {
    const { access } = await openDesk();
    for (const path of ['overlay', 'frames/live', 'approved.json', 'tally.png', 'logo'])
      expect((await fetch(`${access.localOrigin}/output/${path}?token=wrong`)).status).toBe(401);
  });

  test('a feed read with the desk’s token does not pass that token on', async () => {
    const desk = await openDesk();
    await desk.air('1');
    const { localOrigin, token } = desk.access;
    expect(await (await fetch(`${localOrigin}/output/on-air.rss?token=${token}`)).text()).not.toContain(token);
  });

  test('a button needs no body, and a refusal is a 409 with its reason', async () => {
    const { access } = await openDesk();
    const headers = { Authorization: `Bearer ${access.token}`, 'Touchline-Desk': 'Stream Deck' };
    const press = (name) => fetch(`${access.localOrigin}/v1/desk/${name}`, { method: 'POST', headers });
    const refused = await press('take-preview');
    expect([refused.status, await refused.json()]).toEqual([
      409,
      { error: 'Nothing is in preview. Approve a post, then take.' },
    ]);
    expect((await (await press('panic')).json()).panic.by).toBe('Stream Deck (127.0.0.1)');
  });
});
