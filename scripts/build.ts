// Builds into out/, unless the build is newer than everything it is made from.
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const stamp = 'out/.built';
const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((path) => join('src', path));
const builtAtMs = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if ([...sources, 'electron.vite.config.ts', 'package-lock.json'].some((path) => statSync(path).mtimeMs > builtAtMs)) {
  console.error('Building…');
  // A packaging run leaves copies here, which would hide newer dependencies.
  rmSync('out/node_modules', { recursive: true, force: true });
  const startedAt = new Date();
  const { status } = spawnSync('electron-vite build --logLevel error', { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
  await import('./build-playout.ts');
  writeFileSync(stamp, '');
  utimesSync(stamp, startedAt, startedAt);
}
