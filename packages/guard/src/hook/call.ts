import path from 'node:path';
import { pathFrom, type Effect } from '../shell/effects.ts';
import { readCommand } from '../shell/read-command.ts';
import type { Surroundings } from '../shell/words.ts';

/** What Claude Code and Codex send to a hook. It is read by hand, since a schema library would double a call's time. */
export interface HookCall {
  event: string;
  session: string;
  /** As the agent's program observes it. Codex gives that of the command at hand. */
  cwd: string;
  tool: string;
  input: Record<string, unknown>;
  /** The name of a worktree to make, or the path of one to remove. */
  worktree: string;
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export function parseHookCall(json: string, ownCwd: string): HookCall {
  const fields = (JSON.parse(json) ?? {}) as Record<string, unknown>;
  const event = textOf(fields.hook_event_name);
  if (!event) throw new Error('The input names no hook_event_name.');
  return {
    event,
    session: textOf(fields.session_id) || 'unknown',
    cwd: path.resolve(ownCwd, textOf(fields.cwd)),
    tool: textOf(fields.tool_name),
    input: Object(fields.tool_input) as Record<string, unknown>,
    worktree: textOf(fields.worktree_path) || textOf(fields.name),
  };
}

const EDITS = /^(Edit|MultiEdit|Write|NotebookEdit)$/;
const READS = /^(Read|NotebookRead|Grep|Glob|view_image)$/;
const COMMANDS = /^(Bash|Monitor)$/;
const PATCHED_FILE = /\*\*\*(?<=^\s*\*{3}) (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/** Claude Code loads the tool that moves it only on request. */
export const isMovingIntoWorktree = ({ tool, input }: HookCall): boolean =>
  tool === 'EnterWorktree' || (tool === 'ToolSearch' && /worktree/i.test(textOf(input.query)));

export function effectsOf({ tool, input, cwd }: HookCall, surroundings: Omit<Surroundings, 'cwd'>): Effect[] {
  // A tool may tidy a path before the kernel sees it, or not.
  const at = (kind: 'read' | 'write', file: string): Effect[] => {
    const given = pathFrom(cwd, file.replace(/^~(?=\/)/, surroundings.env.HOME ?? '~'));
    return [...new Set([given, path.resolve(given)])].map((one) => ({ kind, path: one }));
  };
  const file = textOf(input.file_path) || textOf(input.notebook_path) || textOf(input.path);
  if (COMMANDS.test(tool)) return readCommand(textOf(input.command), { ...surroundings, cwd });
  if (READS.test(tool)) return file ? at('read', file) : [];
  if (tool !== 'apply_patch' && !EDITS.test(tool)) return [];

  const patched = [...textOf(input.command).matchAll(PATCHED_FILE)].map(([, name = '']) => name.trimEnd());
  const files = file ? [file] : patched;
  if (files.length === 0) throw new Error(`This ${tool} call names no file.`);
  return files.flatMap((one) => at('write', one));
}
