import type { Call } from '../../../shared/contract/index.ts';
import type { TokenName } from '../../../shared/contract/upkeep.ts';
import { dataFolder, userPath } from '../../base/paths.ts';
import { restore } from '../../features/upkeep/restore.ts';
import { connect } from '../connect.ts';
import { print, tell } from './output.ts';

type Options = { json?: boolean };

async function askCore<Result>(ask: (call: Call) => Promise<Result>) {
  const { call, close } = await connect(dataFolder(), { tell });
  return ask(call).finally(close);
}

export async function backup({ json }: Options) {
  await print(await askCore((call) => call('backups/create', {})), json, ({ path }) => path);
}

export async function rotateToken(which: TokenName, { json }: Options) {
  await print(await askCore((call) => call('tokens/rotate', { which })), json, ({ token }) => token);
}

export async function restoreFrom(file: string, { json }: Options) {
  const keptAs = restore(dataFolder(), userPath(file));
  await print({ keptAs }, json, () => `Restored.${keptAs ? ` The database that it replaced is now ${keptAs}` : ''}`);
}
