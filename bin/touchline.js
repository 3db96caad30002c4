#!/usr/bin/env node
// The installed command. An older Node would crash in the database's driver, so it hands over to the one installed with it.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stopWithParent } from './stop-with-parent.js';

const LEAST_NODE = 24;
const cli = new URL('../out/main/cli.js', import.meta.url);

function ownNode() {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve
    .paths('node/package.json')
    .map((folder) => join(folder, 'node/package.json'))
    .find(existsSync);
  return manifest && join(dirname(manifest), require(manifest).bin.node);
}

if (Number.parseInt(process.versions.node) >= LEAST_NODE) {
  await import(cli.href);
} else if (ownNode() && existsSync(ownNode())) {
  const child = spawn(ownNode(), [fileURLToPath(cli), ...process.argv.slice(2)], { stdio: 'inherit' });
  stopWithParent(child);
  child.on('exit', (code) => (process.exitCode = code ?? 1));
} else {
  console.error(`touchline: it needs Node ${LEAST_NODE} or later, and this is ${process.version}.`);
  process.exitCode = 1;
}
