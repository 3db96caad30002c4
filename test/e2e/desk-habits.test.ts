import { describe, expect, test } from 'vitest';
import { noBrowser, openPage, openTab } from '../support/browser.ts';
import { MATCH, atMinute, post } from '../support/core.ts';
import { cleanPosts, openDesk, passSeconds, stopClock } from '../support/desk.ts';
import { queueOf } from './console.ts';

const LONG = 'Arsenal have been the better side against Newcastle, and the second goal was coming for a long while. '
  .repeat(2)
  .trim();

async function openConsole() {
  const desk = await openDesk([...cleanPosts(), post(5, LONG)]);
  await desk.call('settings/update', { openMatchId: desk.matchId });
  const page = await openPage(desk.access.consoleUrl());
  await queueOf(page).getByRole('article').first().waitFor();
  return { desk, page };
}

const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe.skipIf(noBrowser)('a desk on a laptop', () => {
  test('the preview can be read, the rundown scrolls, a double click acts once, and F12 takes while searching', async () => {
    const { desk, page } = await openConsole();
    for (const id of ['5', '1', '2', '3', '4']) await desk.approve(id);
    const words = page.getByRole('region', { name: 'Words to be taken' }).getByText(LONG);
    expect(await words.evaluate((text) => parseFloat(getComputedStyle(text).fontSize))).toBeGreaterThanOrEqual(14);

    const rundown = page.getByRole('region', { name: 'Rundown' }).getByRole('list');
    const items = rundown.getByRole('listitem');
    /** Slow enough that the page has redrawn before the second click. */
    async function doubleClick(button, firstHasActed) {
      await button.click();
      await firstHasActed();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    await expect.poll(() => items.count()).toBe(5);
    await doubleClick(items.nth(1).getByLabel('Remove'), () => expect.poll(() => items.count()).toBe(4));
    await rundown.hover();
    await page.mouse.wheel(0, 200);
    await expect.poll(() => rundown.evaluate((list) => list.scrollLeft)).toBeGreaterThan(0);

    await page.locator('.take[data-ready=true]').waitFor();
    // A preview that another desk chose must stand for a second.
    await page.waitForTimeout(1000);
    await page.getByLabel('Search posts').press('F12');
    await expect.poll(() => desk.onAir()).toBe('5');
    expect(await desk.rundown()).toEqual(['5', '2', '3', '4']);

    await doubleClick(page.getByRole('button', { name: 'Hold all' }), () => page.getByText('Held: resume').waitFor());
    await page.keyboard.press('Alt+8');
    const taken = page.locator('.as-run tbody tr', { hasText: 'Taken' });
    await page
      .getByLabel('Search the log')
      .fill(`${await taken.locator('td').first().innerText()} Taken`.replace(/\s+/g, ' '));
    await expect.poll(() => page.locator('.as-run tbody tr').count()).toBe(1);
    expect((await desk.view()).hold).toBeDefined();
  });

  test('a hold pressed just after another desk’s does not resume, and F12 says why it cannot take', async () => {
    stopClock();
    const { desk, page } = await openConsole();
    // The page's clock stops too, so that a slow machine cannot age the hold.
    await page.clock.setFixedTime(Date.now());
    await page.reload();
    await desk.second('desk/hold', {});
    await page.getByText('Held: resume').click();
    await page.getByText('had only just stopped them').waitFor();
    expect((await desk.view()).hold).toBeDefined();
    passSeconds(3);
    await page.clock.setFixedTime(Date.now());
    await page.keyboard.press('Shift+H');
    await page.getByText('Hold all', { exact: true }).waitFor();

    await desk.approve('1');
    await page.keyboard.press('Alt+8');
    await page.getByLabel('Search the log').press('F12');
    await page.getByText('“Take the preview” was not done. Go to the desk first.').waitFor();
    await page.keyboard.press('Alt+2');
    await page.locator('.take[data-ready=true]').waitFor();
    await page.keyboard.press('?');
    await page.getByRole('dialog').press('F12');
    await page.getByText('Close the dialog first.').waitFor();
    expect(await desk.onAir()).toBeUndefined();
  });

  test('toasts cover neither the rundown nor the replay’s controls', async () => {
    const { desk, page } = await openConsole();
    await desk.call('desk/mode', { mode: 'rehearsal' });
    await desk.call('replay/start', { matchId: desk.matchId });
    await page.locator('.replay-bar').waitFor();
    for (const key of ['a', 'F12', 'u']) await page.keyboard.press(key);
    await expect.poll(() => page.locator('.toasts .notice').count()).toBe(3);
    const [toasts, ...kept] = await Promise.all(
      ['.toasts', '.rundown', '.replay-bar', '.preview'].map((part) => page.locator(part).boundingBox()),
    );
    expect(kept.filter((box) => overlaps(box, toasts))).toEqual([]);
  });

  test('it keeps its moment and filters across screens, and its own match and theme across a reload', async () => {
    const { desk, page } = await openConsole();
    for (const minute of [5, 10])
      await desk.call('moments/mark', { matchId: desk.matchId, at: atMinute(minute), side: 'home' });
    const heading = queueOf(page, 'Moment').getByRole('heading').first();
    await page.getByRole('banner').getByText('2–0').waitFor();
    await page.keyboard.press('g');
    await expect.poll(() => heading.textContent()).toContain('11');
    await page.keyboard.press('[');
    await expect.poll(() => heading.textContent()).toContain('6');
    await page.getByLabel('Search posts').fill('saka');
    await page.keyboard.press('Alt+9');
    await page.getByRole('tab', { name: 'Light' }).waitFor();
    await page.keyboard.press('Alt+2');
    expect(await heading.textContent()).toContain('6');
    expect(await page.getByLabel('Search posts').inputValue()).toBe('saka');

    await desk.call('matches/create', { match: { ...MATCH, home: 'Everton', away: 'Chelsea' } });
    const other = await openTab(page.context(), desk.access.consoleUrl());
    await other.getByRole('button', { name: 'Matches' }).click();
    await other.getByRole('button', { name: /^Open Everton/ }).click();
    await other.getByRole('button', { name: 'Settings' }).click();
    await other.getByRole('tab', { name: 'Light' }).click();
    const afterReload = async (tab) => {
      await tab.reload();
      return [
        await tab.locator('.scoreboard span').first().textContent(),
        await tab.locator('html').getAttribute('data-theme'),
      ];
    };
    expect(await afterReload(page)).toEqual(['Arsenal', 'dark']);
    expect(await afterReload(other)).toEqual(['Everton', 'light']);
  });
});
