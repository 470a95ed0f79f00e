import { statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { attempt, checkoutOf, worktreeName } from '../checkouts.ts';
import { guardFolders, guardRecordFile } from '../layout.ts';
import { blockedText, SIGNATURE } from './advice.ts';
import { beforeTool, startSession, verdictOnFailure, type HookContext } from './before-tool.ts';
import { parseHookCall, type HookCall } from './call.ts';
import type { Verdict } from './verdict.ts';

const SWEEP_EVERY_MS = 86_400_000;

/** Runs `slipway guard`, which loads far more than most hook calls need. */
export interface GuardCommands {
  /** Returns the command's JSON value, and throws its error. */
  run(args: string[]): unknown;
  startInBackground(args: string[]): void;
}

/** A call that passes gets no decision, since `allow` would skip the agent's own permission rules. */
function toolAnswer(verdict: Verdict): string {
  if (verdict.kind === 'allow') return '';
  const text = SIGNATURE + verdict.text;
  const fields =
    verdict.kind === 'deny'
      ? { permissionDecision: 'deny', permissionDecisionReason: text }
      : { additionalContext: text };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
}

const touch = (file: string): void => utimesSync(file, new Date(), new Date());

/** With no daemon, an agent's start is the clock. */
function sweepIfDue(home: string, commands: GuardCommands): void {
  const { swept } = guardFolders(home);
  const last = statSync(swept, { throwIfNoEntry: false });
  if (!last || Date.now() < last.mtimeMs + SWEEP_EVERY_MS) return;
  touch(swept);
  commands.startInBackground(['sweep']);
}

function onStart(context: HookContext, call: HookCall, commands: GuardCommands): string {
  const session = startSession(context, call.session, checkoutOf(call.cwd));
  sweepIfDue(context.home, commands);
  if (!session.blockedBy) return '';
  const text = SIGNATURE + blockedText(session, session.blockedBy);
  return JSON.stringify({
    systemMessage: text,
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text },
  });
}

/** A worktree's retention counts from its last use. */
function onEnd({ sessions }: HookContext, call: HookCall): string {
  const { checkout } = sessions.read(call.session) ?? {};
  sessions.remove(call.session);
  if (checkout?.kind === 'worktree') attempt(() => touch(guardRecordFile(path.dirname(checkout.root))));
  return '';
}

function createWorktree({ cwd, worktree }: HookCall, commands: GuardCommands): string {
  // Claude Code allows slashes in a name.
  const name = worktree.replace(/[^\w.-]+/g, '-').replace(/^[^a-zA-Z0-9]+/, '');
  const opened = commands.run(['open', '--json', '--repo', cwd, '--no-sandbox', ...(name ? [name] : [])]);
  return (opened as { path: string }).path;
}

/** Claude Code cannot see what the worktree holds, so its word never discards work. */
function removeWorktree({ sessions }: HookContext, call: HookCall, commands: GuardCommands): string {
  const checkout = checkoutOf(call.worktree);
  if (checkout?.kind !== 'worktree' && checkout?.kind !== 'unready') return '';
  if (sessions.read(call.session)?.checkout?.root === checkout.root) sessions.remove(call.session);
  commands.run(['remove', '--json', '--repo', checkout.primary, worktreeName(checkout)]);
  return '';
}

/** What the hook prints for an agent's JSON. `readInput` may throw. */
export function answerHook(context: HookContext, readInput: () => string, commands: GuardCommands): string {
  let call: HookCall;
  try {
    call = parseHookCall(readInput(), context.cwd);
  } catch (error) {
    return toolAnswer(verdictOnFailure(context, undefined, error));
  }
  switch (call.event) {
    case 'PreToolUse':
      return toolAnswer(beforeTool(context, call));
    case 'SessionStart':
      return onStart(context, call, commands);
    case 'SessionEnd':
      return onEnd(context, call);
    case 'WorktreeCreate':
      return createWorktree(call, commands);
    case 'WorktreeRemove':
      return removeWorktree(context, call, commands);
    default:
      return '';
  }
}
