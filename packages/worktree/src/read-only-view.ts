import { mkdir, realpath, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { seenAs, type Mount, type Variables } from '@slipway/sandbox/sandbox';
import { isWithin, removeTree } from '@slipway/system/folders';
import { runProgram, type Running } from '@slipway/system/processes';
import type { ActiveWorktree, SandboxKind } from './active-worktree.ts';
import { newStagingPath, partsOf } from './layout.ts';

/** Where the agents' CLIs look in a repository for instructions, settings, hooks, plugins and skills, at any depth. */
const AGENT_SETTINGS = [
  ...['.agents', '.claude', '.codex', '.gemini', '.opencode'],
  ...['.mcp.json', 'opencode.json', 'opencode.jsonc'],
  ...['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md', 'CONTEXT.md'],
];

export type Spawn = (kind: SandboxKind, argv: readonly string[], env: Variables) => Running;

/** Ignored files count too, so git cannot say. Nothing can be read in a folder that cannot be entered. */
async function listAgentSettings(tree: string): Promise<string[]> {
  const named = AGENT_SETTINGS.flatMap((name) => ['-name', name, '-prune', '-print0', '-o']);
  const listed = await runProgram(['find', tree, ...named, '-type', 'd', '!', '-perm', '-u=x', '-prune']);
  return listed.split('\0').flatMap((file) => (file ? path.relative(tree, file) : []));
}

/** A mount must not follow a link, so it is what the link leads to that is covered. */
async function findAgentSettings(tree: string): Promise<Array<{ name: string; isFolder: boolean }>> {
  const found = new Map<string, boolean>();
  for (const name of await listAgentSettings(tree)) {
    const real = await realpath(path.join(tree, name)).catch(() => tree);
    if (real === tree || !isWithin(real, tree)) {
      throw new SlipwayError({
        code: 'agent-settings-linked',
        message: `${name} is a link to something that is not in the worktree, so it cannot be hidden from the reviewer.`,
        nextStep: 'Reply to have the agent remove that link, or switch `steps.review` off.',
      });
    }
    const entry = await stat(real);
    if (entry.isDirectory() || entry.isFile()) found.set(path.relative(tree, real), entry.isDirectory());
  }
  const isCovered = (name: string): boolean => [...found.keys()].some((other) => name.startsWith(`${other}/`));
  return [...found].flatMap(([name, isFolder]) => (isCovered(name) ? [] : [{ name, isFolder }]));
}

/**
 * Runs a task whose sandboxes can read the repository and change none of it. They get a new home and /tmp, so that
 * nothing passes that way between them and the agent that builds.
 */
export async function withReadOnlyView<Result>(
  active: ActiveWorktree,
  { hideAgentSettings }: { hideAgentSettings: boolean },
  task: (spawn: Spawn) => Promise<Result>,
): Promise<Result> {
  const { inside } = active;
  const folder = newStagingPath(active.surroundings.clone.folders);
  const own = (name: string): string => path.join(folder, name);
  try {
    for (const name of ['home', 'tmp', 'empty']) await mkdir(own(name), { recursive: true });
    await Promise.all([writeFile(own('empty.json'), '{}\n'), writeFile(own('empty.md'), '')]);
    const env = { HOME: seenAs(own('home'), inside.home), TMPDIR: seenAs(own('tmp'), inside.tmp) };
    const hidden = hideAgentSettings ? await findAgentSettings(partsOf(active.folder).tree) : [];
    const mounts: Mount[] = [
      { source: own('home'), target: env.HOME, writable: true },
      { source: own('tmp'), target: env.TMPDIR, writable: true },
      ...active.readOnlyMounts,
      ...hidden.map(({ name, isFolder }) => ({
        source: own(isFolder ? 'empty' : name.endsWith('.md') ? 'empty.md' : 'empty.json'),
        target: path.join(inside.tree, name),
      })),
    ];
    return await task((kind, argv, variables) => active.spawn(kind, argv, { ...env, ...variables }, mounts));
  } finally {
    await removeTree(folder);
  }
}
