import { expect, test } from 'vitest';
import { noBrowser, openPage } from '../support/browser.ts';
import { atMinute, post } from '../support/core.ts';
import { openDesk } from '../support/desk.ts';
import { launchApp, noElectron } from '../support/electron.ts';
import { focusedId, idsIn, queueOf } from './console.ts';

const REACTIONS = [
  'SAKA!!! What a goal, I love this Arsenal team',
  'Yes!! Get in Arsenal, what a finish that was',
  'GOAL! Beautiful move from Arsenal, I am buzzing',
];

test.skipIf(noElectron || noBrowser)(
  'a goal becomes a post on air in four key presses; panic clears it, and so does killing the core',
  async () => {
    const desk = await openDesk(REACTIONS.map((text, id) => post(id, text, { createdAt: atMinute(10.2 + id / 10) })));
    await desk.call('moments/mark', { matchId: desk.matchId, at: atMinute(10), side: 'home' });
    await desk.call('settings/update', { openMatchId: desk.matchId });
    await desk.close();

    const { app, page } = await launchApp(desk.home);
    await queueOf(page, 'Moment').getByRole('article').first().waitFor();
    const overlay = await openPage(desk.outputUrl('overlay'), { width: 1920, height: 1080 });
    const onAir = () => expect.poll(() => overlay.locator('.text').allTextContents());
    const [first, second] = await idsIn(queueOf(page, 'Moment'));
    const ready = page.locator('.take[data-ready=true]');

    await page.keyboard.press('g');
    await expect.poll(() => focusedId(page)).toBe(first);
    await page.keyboard.press('j');
    await expect.poll(() => focusedId(page)).toBe(second);
    await page.keyboard.press('a');
    await ready.waitFor();
    await onAir().toEqual([]);
    await page.keyboard.press('F12');
    await onAir().toEqual([REACTIONS[second]]);

    await page.getByRole('searchbox').focus();
    await page.keyboard.press('Shift+Escape');
    await onAir().toEqual([]);

    await queueOf(page, 'Moment').getByText(REACTIONS[second]).click();
    await queueOf(page, 'Moment').getByText('Aired', { exact: true }).waitFor();
    await page.keyboard.press('a');
    await ready.waitFor();
    await page.waitForTimeout(1000);
    await page.keyboard.press('NumpadEnter');
    await onAir().toEqual([REACTIONS[second]]);

    await page.keyboard.press('Alt+9');
    const [display] = await Promise.all([
      app.waitForEvent('window'),
      page.getByRole('button', { name: 'Open the overlay on the second display' }).click(),
    ]);
    expect(await display.locator('.text').textContent()).toBe(REACTIONS[second]);

    app.process().kill('SIGKILL');
    await onAir().toEqual([]);
  },
);
