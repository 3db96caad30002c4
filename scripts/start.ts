// Opens the console in Electron or, where that cannot be had, serves it to a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { stopWithParent } from '../bin/stop-with-parent.js';

/** Chromium exits at once when it cannot reach the display or set up its sandbox. */
const FAILED_TO_OPEN_MS = 10_000;

let stopping = false;

async function run(command: string, args: string[]): Promise<number> {
  const child = spawn(command, args, { stdio: 'inherit' });
  stopWithParent(child);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => (stopping = true));
  const [code] = await once(child, 'exit');
  return code ?? 1;
}

/** Returns why there is no window, unless there was one and it has been closed. */
async function openWindow(): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'There is no display';
  try {
    // Electron downloads itself on first use.
    const electron: string = createRequire(import.meta.url)('electron');
    const startedMs = performance.now();
    // Chromium refuses to run its sandbox as root.
    const code = await run(electron, ['.', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]);
    if (code !== 0 && !stopping && performance.now() - startedMs < FAILED_TO_OPEN_MS)
      return 'Electron could not open a window';
    process.exitCode = code;
    return undefined;
  } catch {
    return 'Electron could not be downloaded';
  }
}

const obstacle = await openWindow();
if (obstacle) {
  console.error(`${obstacle}, so Touchline will serve the console to your browser.`);
  process.exitCode = await run(process.execPath, ['out/main/cli.js', 'serve', ...process.argv.slice(2)]);
}
