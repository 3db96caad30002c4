import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { appRoot } from '../../src/main/base/paths.ts';
import { CHROMIUM_FLAGS, watchPage } from '../support/browser.ts';
import { tempFolder } from '../support/files.ts';
import { queueOf } from './console.ts';

const BUILT = join(appRoot, 'dist/linux-unpacked');

/** Its fuses refuse the inspector that Playwright's Electron driver needs, so it is driven as a browser. */
async function startBuiltApp() {
  const [folder, HOME] = [tempFolder(), tempFolder()];
  cpSync(BUILT, folder, { recursive: true });
  const { DISPLAY, XAUTHORITY, PATH } = process.env;
  const app = spawn(join(folder, 'touchline-console'), [...CHROMIUM_FLAGS, '--remote-debugging-port=0'], {
    cwd: HOME,
    env: { DISPLAY, XAUTHORITY, PATH, HOME },
  });
  const exited = once(app, 'exit');
  onTestFinished(() => (app.kill(), exited));
  for await (const [line] of on(createInterface({ input: app.stderr }), 'line')) {
    const address = /ws:\S+/.exec(line)?.[0];
    if (!address) continue;
    // Playwright waits for ever on a page that it meets half made.
    const pages = async () => (await fetch(`http://${new URL(address).host}/json/list`)).json();
    await expect.poll(pages).toContainEqual(expect.objectContaining({ title: expect.stringContaining('Touchline') }));
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const page = context.pages()[0];
    watchPage(page);
    return { page, HOME };
  }
}

test('the built app, with an empty home, replays the demo on the full lane and previews a post', async ({ skip }) => {
  skip(!existsSync(BUILT) || !process.env.DISPLAY, 'It needs a display, and the app from `npm run dist -- --dir`.');
  const { page, HOME } = await startBuiltApp();
  await page.getByRole('banner').getByText('Full lane').waitFor();
  expect(existsSync(join(HOME, '.cache/touchline/encoders/Xenova'))).toBe(false);

  await page.keyboard.press('Alt+1');
  await page.getByRole('button', { name: /^Replay Arsenal/ }).click();
  const bar = page.getByRole('region', { name: 'Replay' });
  await bar.getByLabel('Jump to a moment').selectOption({ label: "66' Goal" });
  await expect.poll(() => page.locator('.scoreboard b').textContent()).toMatch(/[12].0/);
  const card = queueOf(page).getByRole('article').first();
  await card.getByText('Scored by the full lane').waitFor({ state: 'attached' });
  await card.click();
  await page.keyboard.press('a');
  await page
    .getByRole('region', { name: 'Preview' })
    .getByRole('button', { name: /^Rehearse/, disabled: false })
    .waitFor();

  // The Lab's worker is a further process, started from inside the archive.
  await page.keyboard.press('Alt+4');
  await page.locator('.lab-table tr[data-post-id]').first().waitFor();
});
