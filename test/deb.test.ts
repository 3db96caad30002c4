import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import project from '../package.json' with { type: 'json' };
import { writeWhole } from '../src/main/base/write-whole.ts';
import { tempFolder } from './support/files.ts';

const hasDpkg = spawnSync('dpkg-deb', ['--version']).status === 0;

test.runIf(hasDpkg)('the .deb gives everyone the app, its launcher and the command, and sets up the sandbox', () => {
  const cwd = tempFolder();
  const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' });
  for (const name of ['touchline-console', 'chrome-sandbox']) writeWhole(join(cwd, 'app', name), '', 0o700);
  cpSync('resources/icon.png', join(cwd, 'resources/icon.png'));
  run(process.execPath, '-e', `import('${pathToFileURL(resolve('scripts/deb.ts'))}').then((m) => m.buildDeb('app'))`);

  const deb = `dist/touchline-${project.version}-linux-${run('dpkg', '--print-architecture').trim()}.deb`;
  const contents = run('dpkg-deb', '--contents', deb);
  expect(contents).toMatch(/^-rwxr-xr-x root\/root .*\/opt\/Touchline\/touchline-console$/m);
  expect(contents).toMatch(/^-rwsr-xr-x root\/root .*\/chrome-sandbox$/m);
  expect(contents).toMatch(/^-rwxr-xr-x .*\/usr\/bin\/touchline$/m);
  expect(contents).toMatch(/^-rw-r--r-- .*\/touchline\.desktop$/m);
  expect(run('dpkg-deb', '--field', deb, 'Depends')).toContain('libvulkan1');
});
