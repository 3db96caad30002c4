import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');

const start = (args, env) => spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });

/** Runs the built command line. `lines` is its standard output, parsed as JSON Lines. */
export async function touchline(args, env = {}, input = '') {
  const child = start(args, env);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return {
    status,
    stdout,
    stderr,
    get lines() {
      return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
    },
  };
}

/** Starts `serve` in a process of its own, which ends with the test. */
export async function startServe(home, env = {}) {
  const child = start(['serve', '--port', '0', '--json'], { ...env, TOUCHLINE_HOME: home });
  const exited = once(child, 'exit');
  const stop = (signal = 'SIGTERM') => (child.kill(signal), exited);
  onTestFinished(() => stop());
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const { url, token } = JSON.parse(line);
  return { url, token, origin: new URL(url).origin, stop, child };
}
