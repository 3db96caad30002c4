// Installs the dependencies when the lockfile has changed. It runs before they exist, on whatever Node the machine has.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.touchline-installed';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

function npm(command) {
  // Warnings would be about the machine's Node, which nothing runs on. Standard output belongs to the next command.
  const { status } = spawnSync(`npm ${command} --no-audit --no-fund --no-update-notifier --loglevel=error`, {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(1);
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  console.error('Installing dependencies…');
  // npm 10 ignores `allowScripts`, and would compile SQLite and download CUDA. Only Node's own script is needed.
  npm('ci --include=dev --include=optional --ignore-scripts');
  npm('rebuild node --ignore-scripts=false');
  writeFileSync(stamp, wanted);
}
