import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // Each of these is dozens of small modules, which would take a tenth of a short command's time to find.
      externalizeDeps: { exclude: ['zod', '@bufbuild/protobuf', 'onnx-buf'] },
      rollupOptions: {
        input: globSync('src/main/hosts/{shell,cli,*-worker}.ts'),
        // Dev dependencies are bundled, except these two, which scripts/prepare.ts carries whole.
        external: ['@huggingface/transformers', 'onnxruntime-node'],
        // Chunks stay beside the entries, where paths.ts expects to be.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rollupOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      assetsInlineLimit: 0,
      // scripts/build-playout.ts builds the overlay, for older browsers.
      rollupOptions: { input: ['index', 'feed'].map((page) => resolve(`src/renderer/${page}.html`)) },
    },
  },
});
