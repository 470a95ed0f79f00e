import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  // The server's content security policy takes fonts as files only, not as `data:` URLs.
  build: { assetsInlineLimit: 0 },
});
