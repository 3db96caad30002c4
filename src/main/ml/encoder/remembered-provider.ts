import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { cpus, hostname, release } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Provider } from '../../../shared/encoder-status.ts';
import { cacheFolder } from '../../base/paths.ts';
import { writeWhole } from '../../base/write-whole.ts';

/** A GPU may be absent or busy only for a while, as under remote desktop, so it is tried again. */
const CPU_VERDICT_MS = 86_400_000;
const LINUX_GPU_FILES = ['/sys/class/drm/card?/device/{vendor,device}', '/sys/module/{nvidia,amdgpu}/version'];
const WINDOWS_DISPLAY_CLASS = String.raw`HKLM\SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}`;

const trialFile = () => join(cacheFolder(), 'provider-trial.json');

/** The GPUs and their drivers. A Mac's go with its processor and its system's release. */
async function graphics(): Promise<string[]> {
  const readRegistry = async (value: string) =>
    (await promisify(execFile)('reg', ['query', WINDOWS_DISPLAY_CLASS, '/s', '/v', value], { windowsHide: true }))
      .stdout;
  const facts =
    process.platform === 'win32'
      ? ['DriverDesc', 'DriverVersion'].map(readRegistry)
      : globSync(LINUX_GPU_FILES)
          .toSorted()
          .map((path) => readFile(path, 'utf8'));
  return Promise.all(facts.map((fact) => fact.catch(() => '')));
}

const machine = async () =>
  [hostname(), cpus()[0]?.model, release(), manifest.dependencies['onnxruntime-common'], ...(await graphics())].join(
    ' ',
  );

/** The winner of the last trial, if it was run on this hardware and these drivers. */
export async function rememberedProvider(): Promise<Provider | undefined> {
  try {
    const trial = JSON.parse(readFileSync(trialFile(), 'utf8'));
    const isCurrent = trial.provider !== 'cpu' || Date.now() - trial.atMs < CPU_VERDICT_MS;
    return isCurrent && trial.machine === (await machine()) ? trial.provider : undefined;
  } catch {
    return undefined;
  }
}

export async function rememberProvider(provider: Provider) {
  writeWhole(trialFile(), JSON.stringify({ machine: await machine(), provider, atMs: Date.now() }));
}
