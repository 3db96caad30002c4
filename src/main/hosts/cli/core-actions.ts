import { createReadStream, createWriteStream, mkdirSync, realpathSync, statSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import type { ImportSummary } from '../../../shared/contract/files.ts';
import { RefusedError } from '../../base/errors.ts';
import { dataFolder, userPath } from '../../base/paths.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { connect } from '../connect.ts';
import { serveAcrossRestores } from '../serve.ts';
import { print, tell } from './output.ts';
import type { TimeOptions } from './read-action.ts';

const PROGRESS_MS = 2000;

const describeImport = ({ read, added, duplicates, skipped, cancelled }: ImportSummary) =>
  `${cancelled ? 'Cancelled. ' : ''}Read ${read} posts: ${added} added, ${duplicates} duplicates, ${skipped} skipped.`;

/** A path that the core can read twice, perhaps from another process. A pipe is copied into `folder`. */
async function lastingPath(path: string, folder: string): Promise<string> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return path;
  if (found.isFile() || found.isDirectory()) return realpathSync(path);
  mkdirSync(folder);
  const copy = join(folder, basename(path));
  await pipeline(path === '/dev/stdin' ? process.stdin : createReadStream(path), createWriteStream(copy));
  return copy;
}

/** Waits while the core is busy with another import. Ctrl-C cancels only our own. */
async function inTurn(start: () => Promise<ImportSummary>, cancel: () => void): Promise<ImportSummary> {
  for (let tries = 0; ; tries++) {
    try {
      process.once('SIGINT', cancel);
      return await start();
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
    } finally {
      process.off('SIGINT', cancel);
    }
    if (tries === 0) tell('Waiting for another import to finish…');
    await setTimeout(PROGRESS_MS);
  }
}

export async function importFiles(files: string[], options: TimeOptions & { match?: string; json?: boolean }) {
  const match = options.match === undefined ? undefined : readMatch(options.match);
  const mapping = { timeZone: options.timeZone, dateOrder: options.dateOrder };
  await using spool = await mkdtempDisposable(join(tmpdir(), 'touchline-'));
  const paths: string[] = [];
  for (const [index, file] of files.entries())
    paths.push(await lastingPath(userPath(file), join(spool.path, String(index))));
  const { call, close } = await connect(dataFolder(), { tell });
  const cancel = () => void call('import/cancel', {}).catch(() => {});
  const showProgress = async () => {
    const { importing } = await call('status', {});
    if (importing) tell(`${importing.file}: ${Math.round(importing.share * 100)}%, ${importing.read} posts`);
  };
  const progress = setInterval(() => void showProgress().catch(() => {}), PROGRESS_MS);
  try {
    const { warnings, ...summary } = await inTurn(() => call('import', { paths, match, mapping }), cancel);
    for (const warning of warnings) tell(`Warning: ${warning}`);
    await print(summary, options.json, () => describeImport({ ...summary, warnings }));
    if (summary.cancelled) process.exitCode = 1;
  } finally {
    clearInterval(progress);
    await close();
  }
}

export async function serve({ port, json }: { port?: number; json?: boolean }) {
  const { core, access, close } = await serveAcrossRestores(dataFolder(), { port, tell });
  if (!core) tell('Touchline is already running for this data folder.');
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void close().finally(() => process.exit()));
  const address = { url: access.consoleUrl(), token: access.token };
  await print(address, json, ({ url }) => `The console is at ${url}`);
}
