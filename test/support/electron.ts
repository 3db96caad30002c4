import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { _electron } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { appRoot } from '../../src/main/base/paths.ts';
import { CHROMIUM_FLAGS, watchPage } from './browser.ts';
import { skipReason } from './prerequisites.ts';

/** The package honours ELECTRON_OVERRIDE_DIST_PATH, and otherwise downloads its runtime on first use. */
function findElectron() {
  try {
    const path = createRequire(import.meta.url)('electron');
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const executablePath = hasDisplay ? findElectron() : undefined;

/** Why no Electron test can run here, if none can. Give it to a test's `skip`. */
export const noElectron = skipReason(
  !hasDisplay
    ? 'There is no display: run the tests under xvfb-run.'
    : !executablePath && 'Electron could not be downloaded: set ELECTRON_OVERRIDE_DIST_PATH to a runtime.',
);

/** Electron's runtime carries a Vulkan device that works in software. */
export const SOFTWARE_GPU = join(dirname(executablePath ?? ''), 'vk_swiftshader_icd.json');
export const noSoftwareGpu =
  process.platform !== 'linux' || skipReason(!existsSync(SOFTWARE_GPU) && 'Electron has no software GPU.');

/** The built app in real Electron, on a data folder. It quits when the test ends, if it has not by then. */
export async function launchApp(home) {
  const launch = () =>
    _electron.launch({
      executablePath,
      args: [appRoot, ...CHROMIUM_FLAGS],
      env: { ...process.env, TOUCHLINE_HOME: home },
      timeout: 60_000,
    });
  // Now and then Playwright connects to Electron but never finishes attaching. It then kills the process.
  const app = await launch().catch((error) => (error.name === 'TimeoutError' ? launch() : Promise.reject(error)));
  let quitting;
  const quit = () => (quitting ??= app.close());
  onTestFinished(quit);
  const page = await app.firstWindow();
  watchPage(page);
  return { app, page, quit };
}
