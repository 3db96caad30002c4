import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import type { GraphicsManifest } from 'ograf';
import project from '../../../../package.json' with { type: 'json' };
import type { PlayoutFile } from '../../../shared/playout.ts';
import { appRoot } from '../../base/paths.ts';

const OGRAF_MANIFEST: GraphicsManifest = {
  $schema: 'https://ograf.ebu.io/v1/specification/json-schemas/graphics/schema.json',
  id: 'app.touchline.on-air',
  version: project.version,
  name: 'Touchline',
  description: 'While it plays, it shows the post that the Touchline desk has on air.',
  main: 'graphic.mjs',
  supportsRealTime: true,
  supportsNonRealTime: false,
  stepCount: 1,
};

const built = (name: string) => readFile(join(appRoot, 'out/playout', name));

/** The address names the output too, for the health list and the as-run log. */
async function script(name: string, overlayUrl: string) {
  const address = `${overlayUrl}&name=${name}`;
  return `const OVERLAY_ADDRESS = ${JSON.stringify(address)};\n${await built(`${name.toLowerCase()}.js`)}`;
}

interface Maker {
  about: string;
  type: string;
  make(overlayUrl: string): Promise<Uint8Array>;
}

export const MAKERS: Record<PlayoutFile, Maker> = {
  'touchline-obs.html': {
    about: 'A local file for OBS, which waits for Touchline and then shows the overlay.',
    type: 'text/html',
    make: async (overlayUrl) =>
      strToU8(
        '<!doctype html>\n<meta charset="utf-8">\n<title>Touchline overlay</title>\n' +
          `<script type="module">\n${await script('OBS', overlayUrl)}</script>\n`,
      ),
  },
  'touchline-ograf.zip': {
    about: 'The overlay as an EBU OGraf graphic.',
    type: 'application/zip',
    make: async (overlayUrl) =>
      zipSync({
        'touchline.ograf.json': strToU8(JSON.stringify(OGRAF_MANIFEST, null, 2)),
        [OGRAF_MANIFEST.main]: strToU8(await script('OGraf', overlayUrl)),
      }),
  },
  'touchline-companion.tgz': {
    about: 'The module for Bitfocus Companion.',
    type: 'application/gzip',
    make: () => built('companion.tgz'),
  },
};
