import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { assemblyScript } from './scripts/assemblyscript-plugin.ts';

export default defineConfig({
  main: {
    plugins: [assemblyScript()],
    build: {
      target: 'node26',
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          engine: 'src/main/hosts/engine.ts',
          cli: 'src/main/hosts/cli/index.ts',
          worker: 'src/main/hosts/worker.ts',
        },
        // Shared chunks stay beside the entries, where `hosts/installation.ts` expects to be.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: { plugins: [react()], build: { minify: true } },
});
