// Builds this platform's installer into dist/, with the encoder inside. Arguments go to electron-builder,
// which then builds only what they ask for.
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { baseOf } from '../src/main/ml/encoder/carried-encoder.ts';
import { EncoderPool } from '../src/main/ml/encoder/encoder-pool.ts';
import { readManifest } from '../src/main/ml/model-files/model-folder.ts';
import { cacheFolder } from '../src/main/base/paths.ts';
import { buildDeb } from './deb.ts';

// Fetched on use, so that a checkout does not install its 300 packages.
const BUILDER = 'electron-builder@26.18.1';
const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model_quantized.onnx'];

await import('./prepare.ts');

const { source } = readManifest('models/engagement').encoder;
const pool = new EncoderPool({ source, provider: 'cpu' });
await pool.available;
pool.close();
if (pool.status.state === 'unavailable') throw new Error(pool.status.reason);

const base = await baseOf(source);
rmSync('.cache/encoders', { recursive: true, force: true });
mkdirSync('.cache/encoders', { recursive: true });
for (const file of FILES) cpSync(join(cacheFolder(), 'encoders', base, file), join('.cache/encoders', base, file));

const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH;
const given = process.argv.slice(2);
const options = [...(runtime ? [`--config.electronDist=${runtime}`] : []), ...given];
execSync(`npx --yes --loglevel=error ${BUILDER} --publish never ${options.map((option) => `"${option}"`).join(' ')}`, {
  stdio: 'inherit',
});
if (process.platform === 'linux' && given.length === 0)
  buildDeb(process.arch === 'x64' ? 'dist/linux-unpacked' : `dist/linux-${process.arch}-unpacked`);
