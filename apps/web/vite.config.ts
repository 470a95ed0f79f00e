import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** The server sends these copies to browsers that take them, and so compresses nothing while it runs. */
const gzipCopies: Plugin = {
  name: 'gzip-copies',
  async writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((one) => /\.(js|css)$/.test(one))) {
      const file = path.join(dir, name);
      await writeFile(`${file}.gz`, gzipSync(await readFile(file), { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [react(), tailwindcss(), gzipCopies],
  // The server's content security policy takes fonts as files only, not as `data:` URLs.
  build: { assetsInlineLimit: 0 },
});
