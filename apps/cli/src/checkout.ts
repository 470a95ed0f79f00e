import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { api } from './connection.ts';
import { note } from './output.ts';

export interface Checkout {
  path: string;
  branch: string;
  head: string;
}

/** Clones the project's remote with the person's own git, and puts the clone on the ticket's handed-off work. */
export async function checkOutTicket(key: string, folder: string): Promise<Checkout> {
  const wasThere = existsSync(folder);
  if (wasThere && readdirSync(folder).length > 0) {
    const message = `${folder} exists and is not empty.`;
    throw new SlipwayError({ code: 'folder-in-use', message, nextStep: 'Name another folder after the key.' });
  }
  const ticket = await api('GET /tickets/:key', { params: { key } });
  const { remote } = await api('GET /projects/:name', { params: { name: ticket.project } });
  const handedOff = await api('GET /tickets/:key/bundle', { params: { key } });
  const head = handedOff.head ?? ticket.head;
  if (!head) {
    const nextStep = `Wait for its run to end, or look inside with \`slipway worktree shell ${key}\`.`;
    throw new SlipwayError({ code: 'nothing-handed-off', message: `${key} has handed off no commits.`, nextStep });
  }

  git('.', 'clone', '--quiet', '--no-checkout', '--origin', 'origin', '--', remote, folder);
  try {
    if (handedOff.bundle) unbundle(folder, handedOff.bundle);
    return await switchToBranch(folder, ticket.branch, head);
  } catch (error) {
    const made = wasThere ? readdirSync(folder).map((name) => path.join(folder, name)) : [folder];
    for (const entry of made) rmSync(entry, { recursive: true, force: true });
    throw error;
  }
}

function unbundle(folder: string, base64: string): void {
  const file = path.join(folder, '.git', 'handed-off.bundle');
  writeFileSync(file, base64, 'base64');
  git(folder, 'bundle', 'unbundle', file);
  rmSync(file);
}

async function switchToBranch(folder: string, branch: string, head: string): Promise<Checkout> {
  const holds = (...args: string[]): boolean => spawnSync('git', args, { cwd: folder }).status === 0;
  const pushed = `refs/remotes/origin/${branch}`;
  const isAllPushed = holds('merge-base', '--is-ancestor', head, pushed);
  git(folder, 'checkout', '--quiet', '--no-track', '-B', branch, isAllPushed ? pushed : head, '--');
  // Set by hand, because the remote may not have the branch yet.
  git(folder, 'config', `branch.${branch}.remote`, 'origin');
  git(folder, 'config', `branch.${branch}.merge`, `refs/heads/${branch}`);
  if (holds('show-ref', '--verify', pushed) && !holds('merge-base', '--is-ancestor', pushed, 'HEAD')) {
    await note(`The remote's ${branch} has other commits. Run \`git pull\` before you push.`);
  }
  return { path: folder, branch, head: git(folder, 'rev-parse', 'HEAD') };
}

function git(cwd: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, encoding: 'utf8' });
  if (status === 0) return stdout.trim();
  throw new SlipwayError({
    code: 'checkout-failed',
    message: `git ${args[0]} failed: ${error?.message ?? stderr.trim()}`,
    nextStep: "Check that your own git can clone the project's remote, then try again.",
  });
}
