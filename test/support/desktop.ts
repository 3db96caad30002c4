import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';

/** Why no test can press real keys here, if none can. Give it to a test's `skip`. */
export const noDesktop =
  ['Xvfb', 'xdotool'].some((tool) => spawnSync('which', [tool]).status !== 0) && 'Install Xvfb and xdotool.';

/**
 * A display of the test's own, for the windows that it opens next. Its keys and clicks come from the system, as a user's
 * do. Playwright's go straight to the page, past any native popup that would have taken them.
 */
export async function startDesktop() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp']);
  const [number] = await once(server.stdout, 'data');
  vi.stubEnv('DISPLAY', `:${String(number).trim()}`);
  onTestFinished(() => void (vi.unstubAllEnvs(), server.kill()));
  const xdotool = (...args) => promisify(execFile)('xdotool', args.map(String));
  return {
    press: (key) => xdotool('key', key),
    async click(locator, { at = 0.5, button = 1 } = {}) {
      await locator.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await locator.boundingBox();
      const [left, top] = await locator
        .page()
        .evaluate(() => [screenX + (outerWidth - innerWidth) / 2, screenY + outerHeight - innerHeight]);
      await xdotool('mousemove', Math.round(left + x + width * at), Math.round(top + y + height / 2), 'click', button);
    },
    /** There is no window manager to do this. */
    focus: (title) => xdotool('search', '--sync', '--onlyvisible', '--name', title, 'windowraise', 'windowfocus'),
  };
}
