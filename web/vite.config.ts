import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let a proxy serve the console under any path.
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    license: { fileName: 'assets/licenses.md' },
  },
});
