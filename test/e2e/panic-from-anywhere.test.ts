import { expect, test } from 'vitest';
import { noBrowser, openWindow } from '../support/browser.ts';
import { openDesk } from '../support/desk.ts';
import { noDesktop, startDesktop } from '../support/desktop.ts';
import { launchApp, noElectron } from '../support/electron.ts';

/** Time for a native popup to appear, which nothing in the page would report. */
const POPUP_MS = 600;

/** Opens each kind of popup with the system's own input, and panics over it. Returns a check for further ways. */
async function expectPanicEverywhere(page, desk, { press, click, focus }) {
  const panics = async () =>
    (await desk.second('as-run', { search: 'panic' })).entries.filter(({ action }) => action === 'panic').length;
  async function expectPanic(where, act = () => press('shift+Escape')) {
    await page.waitForTimeout(POPUP_MS);
    await desk.second('desk/resume', {});
    const before = await panics();
    await act();
    await expect.poll(panics, { message: where, timeout: 10_000 }).toBe(before + 1);
  }
  const clickPanic = () => click(page.getByRole('button', { name: /^Panic Shift/ }));
  const dialog = page.getByRole('dialog');
  await page.getByRole('region', { name: 'Preview' }).waitFor();
  await focus('^Touchline( -|$)');

  await click(page.getByLabel('Mood', { exact: true }));
  await page.locator('select:open').waitFor();
  await expectPanic('the key, over a dropdown');
  await expectPanic('the button, over a dropdown', clickPanic);

  await click(page.getByRole('heading', { name: 'Whole match' }), { button: 3 });
  await expectPanic('after a right click');

  await click(page.getByRole('button', { name: 'Matches' }));
  await click(page.getByRole('button', { name: 'New match' }).first());
  await dialog.waitFor();
  await expectPanic('the key, over a dialog');
  await expectPanic('the button, over a dialog', clickPanic);

  await click(dialog.getByLabel('Home team'));
  await press('a');
  await dialog.getByRole('listbox').waitFor();
  await expectPanic('over suggestions');

  await click(dialog.getByLabel('Kick-off'), { at: 0.965 });
  await expectPanic('after a click on a date');
  for (const key of ['space', 'F4', 'alt+Down']) {
    await press(key);
    await expectPanic(`after ${key} in a date`);
  }
  await click(dialog.getByRole('heading'));
  await press('Escape');
  await dialog.waitFor({ state: 'detached' });

  await click(page.getByRole('button', { name: 'Settings' }));
  await click(page.getByLabel('Accent colour'));
  await expectPanic('after a click on a colour');

  const [overlay] = await Promise.all([
    page.context().waitForEvent('page'),
    click(page.getByRole('button', { name: 'Open the overlay on the second display' })),
  ]);
  await overlay.waitForLoadState();
  await focus('^Touchline output');
  await expectPanic('in the overlay window');
  return expectPanic;
}

async function openMatch() {
  const desk = await openDesk();
  await desk.call('settings/update', { openMatchId: desk.matchId });
  return desk;
}

test.skipIf(noDesktop || noBrowser)('in a browser, panic works whatever is open', { timeout: 180_000 }, async () => {
  const [desktop, desk] = [await startDesktop(), await openMatch()];
  await expectPanicEverywhere(await openWindow(desk.access.consoleUrl()), desk, desktop);
});

test.skipIf(noDesktop || noElectron)(
  'in the app it does too, and a system-wide key needs no window',
  { timeout: 180_000 },
  async () => {
    const [desktop, desk] = [await startDesktop(), await openMatch()];
    await desk.close();
    const { app, page } = await launchApp(desk.home);
    const expectPanic = await expectPanicEverywhere(page, desk, desktop);
    await desktop.focus('^Touchline$');
    await desktop.press('alt');
    await expectPanic('on the menu bar');
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().forEach((window) => window.hide()));
    await expectPanic('with every window hidden', () => desktop.press('ctrl+alt+shift+p'));
  },
);
