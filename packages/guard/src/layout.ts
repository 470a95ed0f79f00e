import path from 'node:path';

/** Where the guard keeps things. It shares no folder with a runner, so neither needs the other's lock. */
export function guardFolders(home: string) {
  const root = path.join(home, 'guard');
  return {
    root,
    sessions: path.join(root, 'sessions'),
    checkouts: path.join(root, 'checkouts'),
    /** The agents' files as they were before `guard install`. */
    originals: path.join(root, 'originals.json'),
    /** One line for each worktree that was made. */
    opens: path.join(root, 'opens.jsonl'),
    /** Its time is that of the last sweep. */
    swept: path.join(root, 'swept'),
  };
}

/** FNV-1a, since loading `node:crypto` would cost a hook call a tenth of its time. */
function digestOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return (hash ^ (hash >> 32n)).toString(16).slice(-10);
}

/** A primary checkout's name among the guard's folders. */
export const checkoutId = (root: string): string =>
  `${path.basename(root).replace(/\W+/g, '-').replace(/^-/, '').slice(0, 40)}-${digestOf(root)}`;

export function checkoutFiles(home: string, id: string) {
  const folder = path.join(guardFolders(home).checkouts, id);
  return {
    folder,
    /** Only its presence counts, so no damage to a file can lift the protection. */
    protection: path.join(folder, 'protected'),
    record: path.join(folder, 'checkout.json'),
  };
}

/** It lies beside a worktree's tree, where no sandbox sees it. */
export const guardRecordFile = (worktreeFolder: string): string => path.join(worktreeFolder, 'guard.json');

export interface GuardRecord {
  /** The primary checkout that it was opened from. */
  primary: string;
  /** How it got its dependencies. `setup` means that they hold absolute paths, and were installed again. */
  method: 'reflink' | 'overlay' | 'copy' | 'setup' | null;
  /** False until provisioning has succeeded. */
  isReady: boolean;
  isNamed: boolean;
  /** Once an agent has had it in the sandbox, nothing of it is run outside. */
  isSandboxed: boolean;
  /** It was made for use outside the sandbox, so its dependencies may hold the tree's real path. */
  hasRealPaths: boolean;
  /** The commit that was last pushed to a ticket's branch. */
  ticketHead?: string;
}

/** The guard has no slots, so all of a checkout's worktrees lie in one. */
export const SLOT = 1;

/** How the commands that tickets share name a guard worktree. No ticket's key has a slash. */
export const labelOf = (name: string): string => `guard/${name}`;
