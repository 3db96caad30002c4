// Builds what runs inside other programs, each for the oldest engine that it may meet there.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { create } from 'tar';
import { type BuildEnvironmentOptions, type InlineConfig, build } from 'vite';
import project from '../package.json' with { type: 'json' };
import companion from '../src/companion/manifest.json' with { type: 'json' };
import { OLDEST_CHROMIUM } from '../src/shared/playout.ts';

const OUT = 'out/playout';

const bundle = (options: BuildEnvironmentOptions, config?: InlineConfig) =>
  build({
    configFile: false,
    logLevel: 'error',
    ...config,
    build: { target: `chrome${OLDEST_CHROMIUM}`, emptyOutDir: false, ...options },
  });

/** Laid out as Companion's own packer does it: one folder, with the manifest under `companion/`. */
async function packCompanionModule() {
  const folder = `${OUT}/${companion.id}`;
  const base = createRequire(import.meta.url).resolve('@companion-module/base/package.json');
  const apiVersion: string = JSON.parse(readFileSync(base, 'utf8')).version;
  const { version } = project;
  await bundle({ ssr: 'src/companion/main.ts', target: 'node22', outDir: folder }, { ssr: { noExternal: true } });
  mkdirSync(`${folder}/companion`);
  cpSync('src/companion/HELP.md', `${folder}/companion/HELP.md`);
  const manifest = { ...companion, version, runtime: { ...companion.runtime, apiVersion } };
  writeFileSync(`${folder}/companion/manifest.json`, JSON.stringify(manifest));
  writeFileSync(`${folder}/package.json`, JSON.stringify({ name: companion.name, version, type: 'module' }));
  await create({ file: `${OUT}/companion.tgz`, cwd: OUT, gzip: true, portable: true }, [companion.id]);
  rmSync(folder, { recursive: true });
}

rmSync(OUT, { recursive: true, force: true });
await bundle(
  {
    outDir: resolve('out/renderer'),
    assetsInlineLimit: 0,
    rollupOptions: { input: resolve('src/renderer/overlay.html') },
  },
  { root: 'src/renderer', base: './' },
);
for (const name of ['obs', 'ograf']) {
  const entry = `src/renderer/overlay/embed/${name}.ts`;
  await bundle({ outDir: OUT, minify: false, lib: { entry, formats: ['es'], fileName: name } });
}
await packCompanionModule();
