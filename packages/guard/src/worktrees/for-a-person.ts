import { appendFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { readTextIfExists } from '@slipway/system/files';
import { REMOTE_BRANCHES } from '@slipway/worktree/clone/clone';
import { Git, gitQuote } from '@slipway/worktree/git';
import { partsOf } from '@slipway/worktree/layout';
import { TRIPWIRE_HOOK, tripwireScript } from '../tripwire.ts';
import type { GuardProject } from './guard-project.ts';

/** What the person has git ignore besides the repository's own rules, such as their editor's files. */
async function ownIgnoreRules(primary: string): Promise<string> {
  const git = new Git({ cwd: primary }, { asOwner: true });
  const usual = path.join(process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'git/ignore');
  const files = await Promise.all([
    git.optional(['config', '--path', 'core.excludesFile']).then((file) => file ?? usual),
    git.text(['rev-parse', '--git-path', 'info/exclude']),
  ]);
  const texts = await Promise.all(files.map((file) => readTextIfExists(path.resolve(primary, file))));
  return texts.map((text) => `${text ?? ''}\n`).join('');
}

/** Gives a draft, which no agent has had, what a ticket's worktree does without: an `origin`, and the tripwire. */
export async function fitForAPerson({ primary, access }: GuardProject, folder: string, name: string): Promise<void> {
  const { git, given } = partsOf(folder);
  // Named outright, or the person's global `core.hooksPath` would hide the tripwire.
  const config = `[core]\n\thooksPath = ../git/hooks
[remote "origin"]\n\turl = ${gitQuote(access.remote)}\n\tfetch = +refs/heads/*:${REMOTE_BRANCHES}*\n`;
  await Promise.all([
    appendFile(path.join(git, 'config'), config),
    writeFile(path.join(git, 'hooks', TRIPWIRE_HOOK), tripwireScript(name), { mode: 0o755 }),
    ownIgnoreRules(primary).then((rules) => appendFile(path.join(given, 'exclude'), rules)),
  ]);
}
