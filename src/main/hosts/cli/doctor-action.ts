import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import Sqlite from 'better-sqlite3';
import { reachHosts } from './doctor-network.ts';
import manifest from '../../../../package.json' with { type: 'json' };
import { messageOf } from '../../base/errors.ts';
import { dataFolder } from '../../base/paths.ts';
import { defaultProcesses } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { type TrialResult, runTrial } from '../../ml/encoder/provider-trial.ts';
import { loadModels } from '../../stages/active-models.ts';
import { RESTORE_ADVICE, damageIn } from '../../storage/damage.ts';
import { databaseFile } from '../../storage/database.ts';
import { oneLine, print } from './output.ts';

function databaseHealth(): string {
  const path = databaseFile(dataFolder());
  if (!existsSync(path)) return `none yet; it will be ${path}`;
  const damage = damageIn(path);
  if (damage) throw new Error(`${path} is damaged (${damage}). ${RESTORE_ADVICE}`);
  const db = new Sqlite(path, { readonly: true });
  try {
    const count = (table: string) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
    const megabytes = Math.ceil(statSync(path).size / 2 ** 20);
    return `${path}, format ${db.pragma('user_version', { simple: true })}, ${megabytes} MB, ${count('matches')} matches, ${count('posts')} posts`;
  } finally {
    db.close();
  }
}

function describeProvider({ textsPerSecond, unusable }: TrialResult, isChosen: boolean): string {
  const speed = textsPerSecond === undefined ? undefined : `${Math.round(textsPerSecond)} texts/s`;
  return [speed, unusable && `not used: ${oneLine(unusable)}`, isChosen && 'chosen'].filter(Boolean).join(', ');
}

export async function doctor({ json }: { json?: boolean }) {
  const report = (check: string, ok: boolean, detail: string, more?: TrialResult) =>
    print({ check, ok, detail, ...more }, json, () => `${ok ? 'ok' : '--'}  ${check.padEnd(10)}${detail}`);

  async function examine(check: string, find: () => string | Promise<string>) {
    try {
      await report(check, true, await find());
      return true;
    } catch (error) {
      process.exitCode = 1;
      await report(check, false, oneLine(messageOf(error)));
      return false;
    }
  }

  const { platform, arch, version } = process;
  await examine(
    'runtime',
    () => `Touchline ${manifest.version}, Node ${version}, ${platform} ${arch}, ${availableParallelism()} cores`,
  );
  // The sources' addresses are in the database. One out of reach is no failure: a station may not use it.
  if (await examine('database', databaseHealth))
    for (const { ok, detail } of await reachHosts(databaseFile(dataFolder())))
      await report('network', ok, oneLine(detail));
  await examine('models', () => loadModels(dataFolder()).id);
  await examine('encoder', async () => {
    const launch = { source: loadModels(dataFolder()).encoder, folder: encoderEnvironment().folder };
    const { provider, results } = await runTrial(launch, defaultProcesses());
    for (const result of results) {
      await report(result.provider, !result.unusable, describeProvider(result, result.provider === provider), result);
    }
    return `${launch.folder ?? launch.source}, on ${provider}`;
  });
}
