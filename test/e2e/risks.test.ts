import { expect, test } from 'vitest';
import { noBrowser } from '../support/browser.ts';
import { post } from '../support/core.ts';
import { cleanPosts } from '../support/desk.ts';
import { idsIn, openConsole, queueOf } from './console.ts';

const POSTS = [
  ...cleanPosts(),
  post(5, 'Saka has just won my acca, Arsenal are flying'),
  post(6, 'Newcastle have clearly bribed this referee to stop Arsenal'),
];

test.skipIf(noBrowser)('a risk is named, marked, filtered, released for a reason and set to warn', async () => {
  const { core, page } = await openConsole(POSTS, { encoder: true });
  const queue = queueOf(page);
  await queue.getByText('Held', { exact: true }).click();
  await queue.getByText('Held: Allegation').waitFor();
  await queue.getByLabel('Held for').selectOption('Risk: Allegation');
  await expect.poll(() => idsIn(queue)).toEqual(['6']);
  expect(await queue.locator('mark').allInnerTexts()).toContain('bribed');

  await queue.getByRole('article').hover();
  await queue.getByRole('button', { name: /^Release/ }).click();
  await page.getByLabel('Why may it air?').fill('Plainly a joke');
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await core.call('as-run', {})).entries[0]?.detail)
    .toMatch(/Allegation\. Reason: Plainly a joke$/);

  await page.keyboard.press('Alt+9');
  await page.getByLabel('Gambling').getByText('Warn').click();
  await page.getByLabel('Topic', { exact: true }).fill('Emirates');
  await page.getByRole('button', { name: 'Watch this topic' }).click();
  await page.getByRole('button', { name: 'Stop watching Emirates' }).waitFor();
  await page.keyboard.press('Alt+2');
  await queue.getByText('Held', { exact: true }).click();
  await queue.getByLabel('Held for').selectOption('Watch topics');
  await queue.getByText('Held: Watch topic: Emirates').waitFor();
  await queue.getByText('Best', { exact: true }).click();
  await queue.getByText('Warning: Gambling').waitFor();
});
