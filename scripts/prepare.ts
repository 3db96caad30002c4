// Readies out/ for a package or an installer. ONNX Runtime's own install step downloads CUDA, and aborts an install
// where it cannot, so the package carries the runtime's files for this platform instead of depending on it.
import { cpSync, rmSync } from 'node:fs';

const BINARIES = `bin/napi-v6/${process.platform}/${process.arch}`;
const CARRIED = {
  // Its code is bundled.
  '@huggingface/tokenizers': ['LICENSE'],
  '@huggingface/transformers': ['LICENSE', 'dist/transformers.node.mjs'],
  'onnxruntime-node': ['README.md', 'dist', BINARIES],
};
/** ONNX Runtime needs these on Windows, and finds them beside itself. */
const VISUAL_CPP = ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'];

await import('./build.ts');
rmSync('out/node_modules', { recursive: true, force: true });
for (const [name, paths] of Object.entries(CARRIED)) {
  for (const path of ['package.json', ...paths]) {
    cpSync(`node_modules/${name}/${path}`, `out/node_modules/${name}/${path}`, { recursive: true });
  }
}
for (const name of process.platform === 'win32' ? VISUAL_CPP : []) {
  cpSync(`${process.env.SystemRoot}/System32/${name}.dll`, `out/node_modules/onnxruntime-node/${BINARIES}/${name}.dll`);
}
