import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { ifExists, readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { findProgram } from '@slipway/system/programs';
import { z } from 'zod';
import { attempt, resolvePath } from '../checkouts.ts';
import { guardFolders } from '../layout.ts';
import { AGENT_NAMES, type AgentKind } from '../siblings/agent-processes.ts';
import { agentFiles, type AgentFiles } from './agent-files.ts';
import * as settings from './hook-settings.ts';
import { withoutRules, withRules } from './rule-text.ts';

const originalSchema = z.object({
  kind: z.enum(['hooks', 'rules']),
  /** Null if there was no such file. */
  text: z.string().nullable(),
  /** The folders that were made for it, innermost first. */
  folders: z.array(z.string()),
});
type Original = z.infer<typeof originalSchema>;

interface Change {
  file: string;
  kind: Original['kind'];
  before: string | undefined;
  after: string | undefined;
}

export interface AgentStatus extends AgentFiles {
  isInstalled: boolean;
  warnings: string[];
}

/** Without them, removal still takes the guard's entries out, but cannot bring back a file's own layout. */
async function readOriginals(home: string): Promise<Record<string, Original>> {
  const text = await readTextIfExists(guardFolders(home).originals);
  return attempt(() => z.record(z.string(), originalSchema).parse(JSON.parse(text ?? ''))) ?? {};
}

/** Text that is not UTF-8 would be damaged on its way back to the disk. */
async function readOwnText(file: string): Promise<string | undefined> {
  try {
    const bytes = await ifExists(readFile(file));
    return bytes && new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    const message = `${file} cannot be read, so nothing was changed: ${messageOf(cause)}`;
    throw new SlipwayError({ code: 'unreadable-file', message, nextStep: 'Make it a readable UTF-8 file.' }, { cause });
  }
}

/** People keep these files as links into a repository of their own, so the link and the mode stay. */
async function apply({ file, before, after }: Change): Promise<void> {
  if (after === before) return;
  const real = resolvePath(file);
  if (after === undefined) return rm(real, { force: true });
  try {
    const mode = (await ifExists(stat(real)))?.mode;
    await mkdir(path.dirname(real), { recursive: true });
    await writePrivateFile(real, after);
    if (mode !== undefined) await chmod(real, mode);
  } catch (cause) {
    const message = `${file} cannot be written: ${messageOf(cause)}`;
    const nextStep = 'Make it writable and run this again, or undo the rest with `slipway guard uninstall`.';
    throw new SlipwayError({ code: 'unwritable-file', message, nextStep }, { cause });
  }
}

const missingFolders = (file: string): string[] =>
  existsSync(path.dirname(file)) ? [] : [path.dirname(file), ...missingFolders(path.dirname(file))];

/** The file without the guard's entries: as it was to the byte, unless it has changed in other ways since. */
function cleaned(
  file: string,
  kind: Original['kind'],
  text: string | undefined,
  original?: Original,
): string | undefined {
  if (text === undefined) return undefined;
  if (kind === 'rules') {
    const rest = withoutRules(text);
    return rest || rest === text || original?.text === '' ? rest : undefined;
  }
  const current = settings.parseHookSettings(file, text);
  if (settings.installedCommands(current).length === 0) return text;
  const rest = settings.withoutHooks(current);
  const isAsBefore =
    original && isDeepStrictEqual(rest, settings.withoutHooks(settings.parseHookSettings(file, original.text ?? '')));
  return isAsBefore ? (original.text ?? undefined) : settings.formatLike(text, rest);
}

const chosen = (env: NodeJS.ProcessEnv, only?: AgentKind): AgentFiles[] =>
  agentFiles(env).filter(({ agent }) => (only ?? agent) === agent);

/** Every file is read and understood before any is written. */
export async function install(launcher: settings.Launcher, env: NodeJS.ProcessEnv, only?: AgentKind): Promise<void> {
  const changes: Change[] = [];
  for (const { agent, hooks, rules } of chosen(env, only)) {
    const [json, markdown] = await Promise.all([readOwnText(hooks), readOwnText(rules)]);
    const current = settings.parseHookSettings(hooks, json ?? '');
    const wanted = settings.withHooks(current, agent, launcher);
    const after = isDeepStrictEqual(current, wanted) ? json : settings.formatLike(json ?? '', wanted);
    changes.push(
      { file: hooks, kind: 'hooks', before: json, after },
      { file: rules, kind: 'rules', before: markdown, after: withRules(markdown ?? '', agent) },
    );
  }
  const originals = await readOriginals(launcher.home);
  for (const { file, kind, before } of changes) {
    const known = originals[file];
    const text = cleaned(file, kind, before, known) ?? null;
    originals[file] = { kind, text, folders: known?.folders ?? missingFolders(file) };
  }
  await mkdir(guardFolders(launcher.home).root, { recursive: true, mode: 0o700 });
  await writePrivateFile(guardFolders(launcher.home).originals, JSON.stringify(originals));
  for (const change of changes) await apply(change);
}

/** Returns the files that it changed. */
export async function uninstall(home: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const originals = await readOriginals(home);
  const kinds = new Map([
    ...agentFiles(env).flatMap(({ hooks, rules }) => [[hooks, 'hooks'] as const, [rules, 'rules'] as const]),
    ...Object.entries(originals).map(([file, { kind }]) => [file, kind] as const),
  ]);
  const changes: Change[] = [];
  for (const [file, kind] of kinds) {
    const before = await readOwnText(file);
    changes.push({ file, kind, before, after: cleaned(file, kind, before, originals[file]) });
  }
  for (const change of changes) await apply(change);
  // One that the agent has since put something in stays.
  for (const folder of Object.values(originals).flatMap(({ folders }) => folders)) await rmdir(folder).catch(() => {});
  const { originals: kept, sessions } = guardFolders(home);
  for (const state of [kept, sessions]) await rm(state, { recursive: true, force: true });
  return changes.filter(({ before, after }) => before !== after).map(({ file }) => file);
}

export function readStatus(
  launcher: settings.Launcher,
  env: NodeJS.ProcessEnv,
  only?: AgentKind,
): Promise<AgentStatus[]> {
  const statusOf = async (files: AgentFiles): Promise<AgentStatus> => {
    const { agent, hooks } = files;
    const current = settings.parseHookSettings(hooks, (await readOwnText(hooks)) ?? '');
    const commands = settings.installedCommands(current);
    const conditions = {
      [`Its hooks start another Node, Slipway or SLIPWAY_HOME than this one. Run \`slipway guard install\` again.`]:
        commands.some((command) => command !== settings.hookCommand(launcher, agent)),
      [`${hooks} sets disableAllHooks, so the guard does nothing. Remove that setting.`]:
        current.disableAllHooks === true,
      [`Your own WorktreeCreate hook stays, so ${AGENT_NAMES[agent]}'s worktrees are not the guard's.`]:
        settings.makesOwnWorktrees(current),
      'Worktrees cannot be made without bubblewrap. Run `slipway doctor --fix`.':
        process.platform === 'linux' && !findProgram('bwrap'),
      'Codex skips hooks until you trust them. If you have not yet, start it and review them with /hooks.':
        agent === 'codex',
    };
    const isInstalled = commands.length > 0;
    const warnings = Object.keys(conditions).filter((warning) => isInstalled && conditions[warning]);
    return { ...files, isInstalled, warnings };
  };
  return Promise.all(chosen(env, only).map(statusOf));
}
