import { createReadStream, createWriteStream, mkdirSync, realpathSync, statSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import type { ImportSummary } from '../../../shared/contract/files.ts';
import { matchTitle } from '../../../shared/match.ts';
import { RefusedError } from '../../base/errors.ts';
import { dataFolder, userPath } from '../../base/paths.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { connect } from '../connect.ts';
import { serveAcrossRestores } from '../serve.ts';
import { print, printAll, tell } from './output.ts';
import type { TimeOptions } from './read-action.ts';

const PROGRESS_MS = 2000;
const UNPLACED = 'of the posts fall in no stored match. They will join one that is created for their hours.';

function describeImport({ read, added, duplicates, skipped, cancelled, matches, replaced }: ImportSummary) {
  const lines = [
    `${cancelled ? 'Cancelled. ' : ''}Read ${read} posts: ${added} added, ${duplicates} duplicates, ${skipped} skipped.`,
    ...matches.map(({ title, gained }) => `${title} gained ${gained}.`),
    replaced > 0 && 'This replaces an earlier import, which was read another way.',
  ];
  return lines.filter(Boolean).join('\n');
}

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

export async function importFiles(
  files: string[],
  options: TimeOptions & { match?: string; dedicated?: boolean; json?: boolean },
) {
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
    const request = { paths, match, mapping, dedicated: options.dedicated };
    const { doubts } = await call('import/check', request);
    for (const doubt of doubts) tell(`Warning: ${doubt}`);
    const { warnings, ...summary } = await inTurn(() => call('import', { ...request, isChecked: true }), cancel);
    for (const warning of warnings) tell(`Warning: ${warning}`);
    if (summary.unplaced > 0) tell(`Warning: ${summary.unplaced} ${UNPLACED}`);
    for (const id of doubts.length > 0 ? summary.importIds : []) tell(`To take it back: touchline remove-import ${id}`);
    await print(summary, options.json, () => describeImport({ ...summary, warnings }));
    if (summary.cancelled) process.exitCode = 1;
  } finally {
    clearInterval(progress);
    await close();
  }
}

export async function listImports({ json }: { json?: boolean }) {
  const { call, close } = await connect(dataFolder(), { tell });
  try {
    const [{ imports }, { matches }] = [await call('imports', {}), await call('matches', {})];
    const titles = new Map<number | undefined, string>(matches.map(({ id, match }) => [id, matchTitle(match)]));
    await printAll(imports, json, ({ id, name, posts, matchId }) =>
      [id, name, `${posts} posts`, titles.get(matchId) ?? 'the matches of their hours'].join('  '),
    );
  } finally {
    await close();
  }
}

export async function removeImport(importId: number, { json }: { json?: boolean }) {
  const { call, close } = await connect(dataFolder(), { tell });
  await call('imports/remove', { importId }).finally(close);
  await print({ removed: importId }, json, () => `Removed import ${importId}.`);
}

export async function serve({ port, json }: { port?: number; json?: boolean }) {
  const { core, access, close } = await serveAcrossRestores(dataFolder(), { port, tell });
  if (!core) tell('Touchline is already running for this data folder.');
  // One Ctrl+C may come twice: from the terminal, and from the parent that passes it on.
  let closing: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => void (closing ??= close().finally(() => process.exit())));
  const address = { url: access.consoleUrl(), token: access.token };
  await print(address, json, ({ url }) => `The console is at ${url}`);
}
