import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Hold } from '@slipway/contract/retention';
import { runProgram } from '@slipway/system/processes';
import { partsOf } from '../layout.ts';

/** A path says nothing across mount namespaces or through a bind mount; a device and an inode do. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

interface Visitor {
  pid: string;
  cwd: string;
}

async function listProcesses(): Promise<Visitor[]> {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((pid) => (/^\d+$/.test(pid) ? [{ pid, cwd: `/proc/${pid}/cwd` }] : []));
  }
  const listing = await runProgram(['lsof', '-w', '-d', 'cwd', '-F', 'pfn']);
  return [...listing.matchAll(/^p(\d+)\nfcwd\nn(.+)$/gm)].map(([, pid = '', cwd = '']) => ({ pid, cwd }));
}

async function holdOf({ pid }: Visitor): Promise<Hold> {
  const name = await readFile(`/proc/${pid}/comm`, 'utf8').catch(() => 'A program');
  return { kind: 'process', detail: `${name.trim()} (process ${pid}) has its working directory inside.` };
}

/** A hold for each process whose working directory is in the worktree, of those that this user may look at. */
export async function processHolds(folder: string): Promise<Hold[]> {
  const { tree, git, home, tmp } = partsOf(folder);
  const isInside = new Map([folder, tree, git, home, tmp].map((part) => [identityOf(part), true]));
  const climb = (path: string, below?: string): boolean => {
    const identity = identityOf(path);
    if (identity === undefined || identity === below) return false;
    const answer = isInside.get(identity) ?? climb(`${path}/..`, identity);
    isInside.set(identity, answer);
    return answer;
  };
  return Promise.all((await listProcesses()).filter(({ cwd }) => climb(cwd)).map(holdOf));
}
