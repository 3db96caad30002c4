import { expect, test } from 'vitest';
import { seriousFindings } from '../support/browser.ts';
import { homeWithoutDemo } from '../support/core.ts';
import { launchApp, noElectron } from '../support/electron.ts';
import { dataPath, hasData, tempFolder } from '../support/files.ts';
import { chooseFiles, focusedId, idsIn, queueOf } from './console.ts';

const REAL_MATCH = dataPath('matches', '2017-09-23-west-ham-united-v-tottenham-hotspur');

const numberIn = async (locator) => Number((await locator.innerText()).replace(/\D/g, ''));

test('the window opens on the demo match, sandboxed, and reaches the core through its bridge', async ({ skip }) => {
  skip(Boolean(noElectron), noElectron);
  const { page } = await launchApp(tempFolder());
  await queueOf(page).getByRole('article').first().getByText('Sample', { exact: true }).waitFor();
  expect(await page.evaluate(() => [typeof require, typeof process, typeof window.touchline.call])).toEqual([
    'undefined',
    'undefined',
    'function',
  ]);
  expect(await seriousFindings(page)).toEqual([]);
});

test('an editor imports a match, reads its queue, moves the slider, and finds it all after a restart', async ({
  skip,
}) => {
  skip(Boolean(noElectron), noElectron);
  skip(!hasData, 'The real matches are not on this machine.');
  const home = homeWithoutDemo();
  const first = await launchApp(home);
  let { page } = first;
  await chooseFiles(page, `${REAL_MATCH}.json`, `${REAL_MATCH}.jsonl.gz`);
  await page.getByRole('button', { name: 'Open on the desk' }).click({ timeout: 200_000 });
  await page.getByRole('region', { name: 'Funnel' }).getByText('8,126').waitFor();

  await queueOf(page).getByRole('article').first().waitFor();
  // Most liked is the order that the cards' own figures give exactly.
  await page.keyboard.press('v');
  // Places hold while the full lane rescores the cards, so the order is read once what waits has been shown.
  const isRanked = async () => {
    await page.keyboard.press('n');
    const labels = await queueOf(page)
      .getByText(/^Predicted likes/)
      .allInnerTexts();
    const likes = labels.map((text) => Number(text.replace(/\D/g, '')));
    return likes.length > 2 && likes.every((value, index) => value <= (likes[index - 1] ?? Infinity));
  };
  await expect.poll(isRanked).toBe(true);
  await page.keyboard.press('j');
  await expect.poll(() => focusedId(page)).toBeDefined();

  const postId = await focusedId(page);
  const attention = page.locator(`.inspector [data-post-id="${postId}"]`).getByRole('region', { name: 'Attention' });
  await attention.getByText('Numerical').click();
  await attention.getByRole('term').filter({ hasText: 'Hashtags' }).waitFor();
  const weights = await Promise.all((await attention.locator('summary .note b').all()).map(numberIn));
  expect(weights).toHaveLength(3);
  expect(Math.abs(weights[0] + weights[1] + weights[2] - 100)).toBeLessThanOrEqual(1);

  const queued = () => numberIn(queueOf(page).getByText(/^[\d,]+ posts$/));
  const before = await queued();
  await page.getByRole('slider', { name: 'Toxicity' }).fill('0.05');
  await expect.poll(queued).toBeLessThan(before * 0.9);
  await first.quit();

  ({ page } = await launchApp(home));
  await page.getByRole('region', { name: 'Funnel' }).getByText('8,126').waitFor();
  expect(await page.getByRole('banner').innerText()).toMatch(/West Ham.*2–3\s+(Tottenham|Spurs)/s);
  expect(await page.getByRole('slider', { name: 'Toxicity' }).inputValue()).toBe('0.05');
  expect(await queued()).toBeLessThan(before * 0.9);
  expect((await idsIn(queueOf(page))).length).toBeGreaterThan(2);
});
