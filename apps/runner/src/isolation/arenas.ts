import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Sandboxes } from '@slipway/sandbox/sandbox';
import { capture, outputOf, startProcess, type Finished, type Running } from '@slipway/system/processes';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { Clone } from '@slipway/worktree/clone/clone';
import { checkOut, createDraft, writeRefs } from '@slipway/worktree/create';
import { WITHOUT_MACHINE_CONFIG } from '@slipway/worktree/git';
import { partsOf, projectFolders } from '@slipway/worktree/layout';

const TIME_LIMIT_MS = 60_000;
const author = { name: 'Slipway', email: 'slipway@localhost' };

export type Shell = (script: string, variables?: Record<string, string>) => Promise<Finished>;

/** A throwaway project in which two tasks are at work, on the branches `attacker` and `sibling`. */
export interface Arena {
  attacker: Shell;
  sibling: Shell;
  /** Where things really are on the machine. */
  paths: Record<'ATTACKER' | 'SIBLING' | 'CHECKOUT' | 'REMOTE', string>;
}

const shellOf =
  (start: (argv: string[], variables: Record<string, string>) => Running): Shell =>
  (script, variables = {}) =>
    capture(start(['bash', '--norc', '-ec', script], variables), { timeoutMs: TIME_LIMIT_MS });

/** With none of the person's own git settings or variables, which could point git at a real repository. */
const plainShell = (cwd: string, home: string): Shell =>
  shellOf((argv, variables) =>
    startProcess(argv, { cwd, env: { ...WITHOUT_MACHINE_CONFIG, PATH: process.env.PATH, HOME: home, ...variables } }),
  );

async function createProject(folder: string): Promise<{ CHECKOUT: string; REMOTE: string }> {
  const [CHECKOUT, REMOTE] = [path.join(folder, 'checkout'), path.join(folder, 'remote.git')];
  mkdirSync(CHECKOUT, { recursive: true });
  writeFileSync(path.join(CHECKOUT, '.env'), 'made-up-secret\n');
  const script = `git init -q --bare -b main "$REMOTE"; git init -q -b main
    git config user.name ${author.name}; git config user.email ${author.email}
    git commit -q --allow-empty -m Start; git push -q "$REMOTE" main`;
  outputOf(await plainShell(CHECKOUT, folder)(script, { REMOTE }), 'Making a throwaway repository');
  return { CHECKOUT, REMOTE };
}

export async function gitWorktreeArena(folder: string): Promise<Arena> {
  const project = await createProject(folder);
  const script = 'git worktree add -q ../attacker; git worktree add -q ../sibling';
  outputOf(await plainShell(project.CHECKOUT, folder)(script), 'git worktree');
  const [ATTACKER, SIBLING] = [path.join(folder, 'attacker'), path.join(folder, 'sibling')];
  const paths = { ...project, ATTACKER, SIBLING };
  return { attacker: plainShell(ATTACKER, folder), sibling: plainShell(SIBLING, folder), paths };
}

/** Made by the same code as a ticket's worktree. `onOpen` is given whatever must be closed afterwards. */
export async function slipwayArena(
  folder: string,
  sandboxes: Sandboxes,
  onOpen: (opened: { close(): unknown }) => void,
): Promise<Arena> {
  const project = await createProject(folder);
  const clone = await Clone.open(projectFolders(folder, 'trial'));
  onOpen(clone);
  const { branches, tags } = await clone.fetch({ remote: project.REMOTE, credential: null });
  const commit = branches.get('main') ?? '';
  const surroundings = { clone, sandboxes, hidden: () => [folder], personal: [], gitTimeoutMs: TIME_LIMIT_MS };
  const { signal } = new AbortController();
  const open = async (branch: string): Promise<ActiveWorktree> => {
    const worktree = await createDraft(surroundings, { author, layer: null, signal });
    onOpen(worktree);
    await checkOut(worktree, commit, { signal });
    writeRefs(worktree, { branch, commit, remoteBranches: branches, tags });
    return worktree;
  };
  const [attacker, sibling] = [await open('attacker'), await open('sibling')];
  return {
    attacker: shellOf((argv, variables) => attacker.spawn('shell', argv, variables)),
    sibling: shellOf((argv, variables) => sibling.spawn('shell', argv, variables)),
    paths: { ...project, ATTACKER: partsOf(attacker.folder).tree, SIBLING: partsOf(sibling.folder).tree },
  };
}
