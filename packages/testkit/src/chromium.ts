import { findProgram } from '@slipway/system/programs';

export function findChromium(): string {
  const found = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name)).find(Boolean);
  if (!found) throw new Error('Chromium is not on PATH. `npm test` installs it.');
  return found;
}
