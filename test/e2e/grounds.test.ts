import { expect, test } from 'vitest';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { startCore, startDemo } from '../support/core.ts';
import { withoutEncoder } from '../support/desk.ts';
import { createMatches } from '../support/saturday.ts';
import { focusedId, idsIn, queueOf } from './console.ts';

const screen = (page, name) => page.getByRole('navigation').getByText(name);

test.skipIf(noBrowser)('in the demo’s Saturday, a goal at another ground is on air in three keys', async () => {
  withoutEncoder();
  const { call, access } = await startDemo();
  const page = await openPage(access.consoleUrl());
  await screen(page, 'Lab').click();
  await page.getByRole('heading', { name: 'Predicted against invented' }).waitFor();
  expect(await screen(page, 'Grounds').count()).toBe(0);
  await screen(page, 'Matches').click();
  await page.getByRole('button', { name: 'Demo: a short Saturday' }).click();
  await page.getByText('clubs, goals and posts are all invented').waitFor();
  const seek = (time) => call('replay/control', { playing: false, positionMs: Date.parse(`2021-11-20T${time}Z`) });
  await seek('15:14:00');
  const latest = page.getByRole('region', { name: 'Latest goal' });
  await latest.getByText('Ashcombe 0–1 Wexmoor').waitFor();
  await latest.getByRole('blockquote').waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  await screen(page, 'Settings').click();
  await seek('15:20:00');
  await page.getByText('Dunhollow 1–0 Saltby. Shift+G opens the latest.').waitFor();
  await page.keyboard.press('Shift+G');
  const queue = queueOf(page, 'Moment');
  await queue.getByRole('heading', { name: /Frayle/ }).waitFor();
  await expect.poll(async () => (await idsIn(queue)).indexOf(await focusedId(page))).toBe(0);
  const postId = await focusedId(page);
  await page.keyboard.press('p');
  await page.locator('.take[data-ready=true]').waitFor();
  await page.keyboard.press('F12');
  await expect
    .poll(async () => (await call('desk', {})).onAir?.graphic)
    .toMatchObject({ match: 'Dunhollow v Saltby', post: { id: postId } });
});

test.skipIf(noBrowser)('Sources adds a match to a source, and drops another', async () => {
  withoutEncoder();
  const core = await startCore();
  const matchIds = await createMatches(core, 2, new Date().toISOString());
  await core.call('sources/start', { source: 'feed', matchId: matchIds[0] });
  const followed = async () => (await core.call('sources', {})).health.feed.matches.map(({ matchId }) => matchId);
  const page = await openPage(core.access.consoleUrl());
  await screen(page, 'Sources').click();
  const section = page.getByRole('region', { name: 'Own feed' });
  await section.getByLabel('Match', { exact: true }).selectOption(String(matchIds[1]));
  await section.getByRole('button', { name: 'Add this match' }).click();
  await expect.poll(followed).toEqual(matchIds);
  await section.getByRole('button', { name: 'Drop Arsenal v Newcastle United' }).click();
  await expect.poll(followed).toEqual([matchIds[1]]);
});
