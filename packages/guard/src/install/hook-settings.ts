import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { shellQuote } from '@slipway/system/shell';
import { z } from 'zod';
import type { AgentKind } from '../siblings/agent-processes.ts';

const groupSchema = z.looseObject({ hooks: z.array(z.looseObject({ command: z.unknown().optional() })).optional() });
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(groupSchema)).optional() });
type Group = z.infer<typeof groupSchema>;
/** Claude Code's `settings.json` and Codex's `hooks.json` share this form. */
export type HookSettings = z.infer<typeof settingsSchema>;

/** How an agent starts Slipway, whatever its own PATH and environment are. */
export interface Launcher {
  home: string;
  node: string;
  script: string;
}

/** Long enough for a first layer, and for a remote that is slow to answer. */
const WORKTREE_SECONDS = 3600;
const EVENTS: Record<AgentKind, string[]> = {
  'claude-code': ['SessionStart', 'PreToolUse', 'SessionEnd', 'WorktreeCreate', 'WorktreeRemove'],
  codex: ['SessionStart', 'PreToolUse', 'SessionEnd'],
};
const OWN_COMMAND = /^exec env .*SLIPWAY_HOME=.* guard hook --agent [\w-]+$/s;

/** With `exec`, no shell stays behind in a worktree that is to be removed. */
export const hookCommand = ({ home, node, script }: Launcher, agent: AgentKind): string =>
  `exec env NODE_OPTIONS= SLIPWAY_HOME=${[home, node, script].map(shellQuote).join(' ')} guard hook --agent ${agent}`;

export function parseHookSettings(file: string, text: string): HookSettings {
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    const { error } = settingsSchema.safeParse(value);
    if (error) throw new Error(z.prettifyError(error).replace(/\s+/g, ' '));
    // As it was read, since the schema's result has its keys in another order.
    return value as HookSettings;
  } catch (cause) {
    const message = `${file} cannot be read as JSON settings, so nothing was changed: ${messageOf(cause)}`;
    const nextStep = 'Mend it, with no comments or trailing commas and saved as UTF-8, then run this again.';
    throw new SlipwayError({ code: 'invalid-settings', message, nextStep }, { cause });
  }
}

/** In the indentation and line ends that the file has. */
export function formatLike(text: string, settings: HookSettings): string {
  const json = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
  return text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
}

const isOwn = ({ command }: { command?: unknown }): boolean => typeof command === 'string' && OWN_COMMAND.test(command);
const hasOwn = (group: Group): boolean => group.hooks?.some(isOwn) ?? false;

function withoutOwn(groups: readonly Group[]): Group[] {
  return groups.flatMap((group) => {
    const hooks = group.hooks?.filter((hook) => !isOwn(hook));
    return !hasOwn(group) ? [group] : hooks?.length ? [{ ...group, hooks }] : [];
  });
}

export const installedCommands = ({ hooks = {} }: HookSettings): string[] =>
  Object.values(hooks).flatMap((groups) =>
    groups
      .flatMap((group) => group.hooks ?? [])
      .filter(isOwn)
      .map(({ command }) => String(command)),
  );

/** Lists that are left empty go too. */
export function withoutHooks({ ...settings }: HookSettings): HookSettings {
  const events = Object.entries(settings.hooks ?? {}).map(([event, groups]) => [event, withoutOwn(groups)] as const);
  settings.hooks = Object.fromEntries(events.filter(([, groups]) => groups.length > 0));
  if (Object.keys(settings.hooks).length === 0) delete settings.hooks;
  return settings;
}

/** Two hooks would each make a worktree, and Claude Code would use one. */
export const makesOwnWorktrees = (settings: HookSettings): boolean =>
  withoutHooks(settings).hooks?.WorktreeCreate !== undefined;

export function withHooks(settings: HookSettings, agent: AgentKind, launcher: Launcher): HookSettings {
  const hooks = { ...settings.hooks };
  for (const event of EVENTS[agent]) {
    const isForWorktrees = event.startsWith('Worktree');
    const hook = {
      type: 'command',
      command: hookCommand(launcher, agent),
      ...(isForWorktrees && { timeout: WORKTREE_SECONDS }),
    };
    const own = { ...(event === 'PreToolUse' && { matcher: '*' }), hooks: [hook] };
    const groups = withoutOwn(hooks[event] ?? []);
    // It keeps its place, since Codex remembers its trust in each hook by position.
    const place = hooks[event]?.findIndex(hasOwn) ?? -1;
    if (!isForWorktrees || !makesOwnWorktrees(settings)) groups.splice(place < 0 ? groups.length : place, 0, own);
    hooks[event] = groups;
  }
  return { ...settings, hooks };
}
