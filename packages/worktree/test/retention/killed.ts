// Discards or restores a worktree, and sends itself SIGKILL just before the given step.
import path from 'node:path';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
import { Clone } from '../../src/clone/clone.ts';
import { projectFolders } from '../../src/layout.ts';
import { Worktrees } from '../../src/worktrees.ts';
import { retentionOf } from './retention-of.ts';
import { watchSteps } from './steps.ts';

const [home = '', remote = '', key = '', discard = '', killAt = ''] = process.argv.slice(2);
const clone = await Clone.open(projectFolders(home, 'example'));
const env = { PATH: '/usr/bin:/bin' };
const sandboxes = await openSandboxes({ folder: path.join(home, 'killed'), env, mounts: [], privateHosts: [] });
const surroundings = { clone, sandboxes, hidden: () => [home], personal: [], gitTimeoutMs: 50_000 };
const retention = retentionOf(surroundings, new Worktrees(surroundings), { remote, credential: null });

let step = 0;
let isWriting = false;
watchSteps((name) => {
  // Until its first write, a removal only reads.
  isWriting ||= name !== 'spawn';
  if (isWriting && ++step === Number(killAt)) process.kill(process.pid, 'SIGKILL');
});
await (discard ? retention.remove(key, { by: 'Ada', discard }) : retention.restore(key));
process.exit(0);
