// Wraps the unpacked app with dpkg-deb. electron-builder's own packager is a download, which many networks refuse.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import project from '../package.json' with { type: 'json' };

const ROOT = 'dist/deb';
const APP = '/opt/Touchline';
const ARCH = process.arch === 'x64' ? 'amd64' : process.arch;

// The Vulkan loader is all that WebGPU needs to reach a GPU's driver.
const CONTROL = `Package: touchline
Version: ${project.version}
Architecture: ${ARCH}
Maintainer: The Touchline project
Section: video
Priority: optional
Depends: libc6 (>= 2.34), libgtk-3-0, libnss3, libasound2, libgbm1, libsecret-1-0, libvulkan1, ca-certificates
Recommends: mesa-vulkan-drivers | vulkan-icd
Description: ${project.description}
`;

const LAUNCHER = `[Desktop Entry]
Type=Application
Name=${project.productName}
Comment=${project.description}
Exec=${APP}/touchline-console
Icon=touchline
Categories=AudioVideo;
StartupWMClass=${project.productName}
`;

const COMMAND = `#!/bin/sh
ELECTRON_RUN_AS_NODE=1 exec ${APP}/touchline-console ${APP}/resources/app.asar/out/main/cli.js "$@"
`;

/** Where a path of the installed system lies in the package. */
function staged(path: string) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  return join(ROOT, path);
}

export function buildDeb(unpacked: string) {
  rmSync(ROOT, { recursive: true, force: true });
  cpSync(unpacked, staged(APP), { recursive: true, verbatimSymlinks: true });
  cpSync('resources/icon.png', staged('/usr/share/pixmaps/touchline.png'));
  writeFileSync(staged('/DEBIAN/control'), CONTROL);
  writeFileSync(staged('/usr/share/applications/touchline.desktop'), LAUNCHER);
  writeFileSync(staged('/usr/bin/touchline'), COMMAND, { mode: 0o755 });
  symlinkSync(`${APP}/touchline-console`, staged('/usr/bin/touchline-console'));
  execFileSync('chmod', ['-R', 'u=rwX,go=rX', ROOT]);
  // Chromium's sandbox needs this where user namespaces are restricted, as on Ubuntu 24.04.
  chmodSync(staged(`${APP}/chrome-sandbox`), 0o4755);
  const file = `dist/touchline-${project.version}-linux-${ARCH}.deb`;
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z1', '--build', ROOT, file], { stdio: 'inherit' });
  rmSync(ROOT, { recursive: true });
}
