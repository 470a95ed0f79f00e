import { findProgram } from '@slipway/system/programs';

/** For Playwright's `launch`. No name resolves, so Chromium cannot call its maker. */
export function chromiumOptions(): { executablePath: string; args: string[] } {
  const found = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name)).find(Boolean);
  if (!found) throw new Error('Chromium is not on PATH. `npm test` installs it.');
  return { executablePath: found, args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] };
}
