import { homedir } from 'node:os';
import path from 'node:path';

export const GITEA_VERSION = '1.25.5';

/** Where scripts/test-tools.ts installs it. Gitea refuses to run as root, and no other user can read root's home. */
export const giteaPrefix = path.join(
  process.getuid?.() === 0 ? '/opt' : path.join(homedir(), '.cache'),
  'slipway-test-tools',
  `gitea-${GITEA_VERSION}`,
);

/** One that is on the PATH comes first. */
export const giteaSearchPath = [process.env.PATH, path.join(giteaPrefix, 'bin')].join(path.delimiter);
