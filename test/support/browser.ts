import { existsSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { skipReason } from './prerequisites.ts';

const executablePath = [process.env.TOUCHLINE_CHROMIUM, '/usr/bin/chromium', chromium.executablePath()].find(
  (path) => path && existsSync(path),
);

/** Why no browser test can run here, if none can. Give it to a test's `skip`. */
export const noBrowser = skipReason(
  !executablePath && 'Chromium is not installed: set TOUCHLINE_CHROMIUM to its path.',
);

/** Chromium refuses to run its sandbox as root. */
export const CHROMIUM_FLAGS = ['--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

export const LAPTOP = { width: 1366, height: 768 };

const launchBrowser = ({ headless = true } = {}) => chromium.launch({ executablePath, headless, args: CHROMIUM_FLAGS });

/** Starting one costs more than most tests do, so a file's tests share it. Each has its own storage and connections. */
let shared;
afterAll(async () => (await shared)?.close());

/** A page in a real browser. It closes when the test ends, and fails the test if it threw or broke its policy. */
export async function openPage(url, viewport = LAPTOP) {
  const browser = await (shared ??= launchBrowser());
  const context = await browser.newContext({ viewport, locale: 'en-GB', timezoneId: 'Europe/London' });
  onTestFinished(() => context.close());
  return openTab(context, url);
}

/** As `openPage`, in a window on the display. */
export async function openWindow(url) {
  const browser = await launchBrowser({ headless: false });
  onTestFinished(() => browser.close());
  return openTab(await browser.newContext({ viewport: null }), url);
}

/** A further page in one browser, which shares its connections and storage. */
export async function openTab(context, url) {
  const page = await context.newPage();
  watchPage(page);
  await page.goto(url);
  return page;
}

export function watchPage(page) {
  const faults = [];
  page.setDefaultTimeout(60_000);
  // Playwright takes over file dialogs some time after the first listener is added, so one is added early.
  page.on('filechooser', () => {});
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(() => void expect(faults).toEqual([]));
}

/** What axe finds on the page as it stands, as "rule: element". Minor and moderate findings are left out. */
export async function seriousFindings(page) {
  // The other mode opens a second page, which Electron cannot.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}
