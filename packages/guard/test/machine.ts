import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { answerHook } from '../src/hook/answer-hook.ts';
import { checkoutId, guardRecordFile } from '../src/layout.ts';
import { procTable } from '../src/siblings/process-table.ts';
import { Sessions } from '../src/siblings/sessions.ts';

export function write(file, text = '') {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A primary checkout and a guard worktree of it, as far as a hook looks at them. */
export async function createMachine() {
  const root = await temporaryFolder();
  const [home, primary] = [`${root}/state`, `${root}/code/app`];
  write(`${primary}/.git/HEAD`);
  write(`${primary}/src/index.ts`);

  function addWorktree(name, { isReady = true } = {}) {
    const folder = `${home}/guard/repos/${checkoutId(primary)}.tickets/slot-1/${name}`;
    write(`${folder}/tree/.git`, 'gitdir: ../git\n');
    write(`${folder}/tree/src/index.ts`);
    write(`${folder}/git/HEAD`, `ref: refs/heads/guard/${name}\n`);
    write(guardRecordFile(folder), JSON.stringify({ primary, isReady }));
    return `${folder}/tree`;
  }

  /** `parent` is the process that the hook takes itself to be a child of. */
  function hook(fields, { parent = process.pid, table = procTable, agent = 'claude-code', cwd = fields.cwd } = {}) {
    const context = { home, agent, sessions: new Sessions(home, table), parent, cwd, env: { HOME: root } };
    const input =
      typeof fields === 'string'
        ? fields
        : JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 's', ...fields });
    const output = JSON.parse(answerHook(context, () => input, {}) || '{}').hookSpecificOutput ?? {};
    const text = output.permissionDecisionReason ?? output.additionalContext ?? '';
    return { kind: output.permissionDecision ?? (text ? 'warn' : 'allow'), text };
  }
  return { root, home, primary, addWorktree, hook };
}

export const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
export const edit = (file_path) => ({ tool_name: 'Edit', tool_input: { file_path } });
