import { spawn } from 'node:child_process';
import { SlipwayError } from '@slipway/contract/errors';
import { primaryAt } from '@slipway/guard/protection';
import { decideAtExit } from '@slipway/guard/worktrees/at-exit';
import { withProject } from '@slipway/guard/worktrees/guard-project';
import { checkName, inventName } from '@slipway/guard/worktrees/names';
import { guardRecordOf, openWorktree, type Opened } from '@slipway/guard/worktrees/open';
import { exitCodeOf } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import { shellQuote } from '@slipway/system/shell';
import { confirm, hasTerminal } from '../input.ts';
import { note, printJson, printRaw, show, wantsJson } from '../output.ts';
import { runGuard, STOP_SIGNALS, withWorktree, type RepoOption } from './run-guard.ts';

export interface OpenOptions extends RepoOption {
  base: 'remote' | 'local';
  sandbox: boolean;
  setup: boolean;
}

const RESUME: Record<string, string> = { claude: 'claude --continue', codex: 'codex resume --last' };
const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : shellQuote(word));

function resumeCommand({ name, repository }: Opened, argv: readonly string[], { sandbox }: OpenOptions): string {
  const command = RESUME[argv[0] ?? ''] ?? argv.map(quoted).join(' ');
  return `slipway guard open ${name} --repo ${quoted(repository)}${sandbox ? '' : ' --no-sandbox'} -- ${command}`;
}

const sandboxedOnly = (name: string): SlipwayError =>
  new SlipwayError({
    code: 'worktree-sandboxed',
    message: `An agent has had ${name} in the sandbox. Outside it, git and other tools would run whatever the agent left there.`,
    nextStep: `Enter it with \`slipway guard open ${name} -- bash\`, or take its commits with \`slipway guard push ${name}\`.`,
  });

/** Ctrl-C reaches the command from the terminal, and is its business. */
async function runOutside(cwd: string, [program = '', ...args]: readonly string[]): Promise<number> {
  const child = spawn(program, args, { cwd, env: { ...process.env, PWD: cwd }, stdio: [0, wantsJson ? 2 : 1, 2] });
  const passOn = (signal: NodeJS.Signals): boolean => signal !== 'SIGINT' && child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  return exitCodeOf(child).finally(() => STOP_SIGNALS.forEach((signal) => process.off(signal, passOn)));
}

/** The lock is not held while the person thinks. The fingerprint binds their answer to what they were shown. */
async function settle({ name, repository: repo }: Opened, resume: string) {
  const { removeWorktree, retentionOf } = await import('@slipway/guard/worktrees/retention');
  const { isNamed, holds, fingerprint } = await withWorktree(name, { repo }, async (project) => ({
    ...guardRecordOf(repo, project.folderOf(name)),
    ...(await retentionOf(project).inspect(name)),
  }));
  const decision = decideAtExit({ isNamed, holds, hasTerminal: hasTerminal() });
  if (holds.length > 0)
    await note([`The worktree ${name} is held:`, ...holds.map(({ detail }) => `- ${detail}`)].join('\n'));
  const question =
    holds.length > 0 ? 'Remove it all the same?' : `The worktree ${name} has no work of its own. Remove it?`;
  const isRemoved = decision === 'remove' || (decision === 'ask' && (await confirm(question)));
  if (isRemoved)
    await withWorktree(name, { repo }, (project) =>
      removeWorktree(project, name, decision === 'ask' ? fingerprint : undefined),
    );
  await note(
    isRemoved ? `Removed ${name}. \`slipway guard restore ${name}\` undoes that.` : `Kept ${name}. To go on: ${resume}`,
  );
  return { isRemoved, holds, resume: isRemoved ? null : resume };
}

export async function open(given: string | undefined, argv: readonly string[], options: OpenOptions): Promise<void> {
  const name = given === undefined ? inventName() : checkName(given);
  const primary = primaryAt(options.repo ?? '.');
  const [program] = argv;
  const forSandbox = program !== undefined && options.sandbox;
  if (program !== undefined && !program.includes('/') && !findProgram(program))
    throw new SlipwayError({
      code: 'no-program',
      message: `There is no program ${program} on the PATH.`,
      nextStep: 'Install it, or give its path.',
    });
  const inside = forSandbox ? await import('@slipway/guard/worktrees/in-sandbox') : undefined;
  await inside?.checkCanStart(argv);

  const request = { name, isNamed: given !== undefined, base: options.base, forSandbox, withSetup: options.setup };
  const { opened, ran } = await runGuard((guard) =>
    withProject(guard, primary, async (project) => {
      const made = await openWorktree(project, request);
      const output = wantsJson ? process.stderr : process.stdout;
      return { opened: made, ran: await inside?.runInSandbox(project, name, { argv, output }) };
    }),
  );
  if (opened.isSandboxed && !options.sandbox) throw sandboxedOnly(name);
  if (program === undefined) {
    const { message, nextStep } = sandboxedOnly(name);
    await note(
      opened.isSandboxed ? `${message} ${nextStep}` : `The worktree ${name} is on the branch ${opened.branch}.`,
    );
    // Only the path, for `cd "$(slipway guard open NAME)"`.
    return show(opened, ({ path }) => path);
  }

  const exitCode = ran ?? (await runOutside(opened.path, argv));
  // Waits for what the command has written.
  await printRaw('');
  const ending = await settle(opened, resumeCommand(opened, argv, options));
  process.exitCode = exitCode;
  if (wantsJson) await printJson({ ...opened, exitCode, ...ending });
}
