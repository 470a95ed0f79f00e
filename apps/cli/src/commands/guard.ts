import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { AgentStatus } from '@slipway/guard/install/install';
import type { GuardReport } from '@slipway/guard/report/report';
import { slipwayHome } from '@slipway/system/home';
import { shellQuote } from '@slipway/system/shell';
import { Option, type Command } from 'commander';
import { refuseNewerHome } from '../home-format.ts';
import { confirm, hasTerminal, wholeNumber } from '../input.ts';
import { note, show, table, wantsJson } from '../output.ts';
import { addGuardWorktreeCommands } from './guard-worktrees.ts';

const DAY_MS = 86_400_000;

const agentOption = (description: string): Option =>
  new Option('--agent <name>', description).choices(['claude-code', 'codex']);
const repeated = (value: string, all: string[] = []): string[] => [...all, value];

export function addGuardCommands(program: Command): void {
  const guard = program.command('guard').description('keep the agents that you run by hand apart, with no server');
  guard.hook('preAction', async () => {
    await refuseNewerHome();
  });

  guard
    .command('install')
    .description("add the guard's hooks and rules to Claude Code and Codex, for this user")
    .option('--protect <path>', 'also deny edits in this primary checkout (repeatable)', repeated)
    .addOption(agentOption('only for this agent'))
    .action(async ({ protect, agent }: { protect?: string[]; agent?: AgentStatus['agent'] }) =>
      show(await installGuard(protect, agent), renderStatus),
    );

  guard
    .command('uninstall')
    .description('take out all that install added; worktrees stay')
    .action(async () => {
      const { uninstall } = await import('@slipway/guard/install/install');
      const { listProtected, unprotect } = await import('@slipway/guard/protection');
      const files = await uninstall(slipwayHome(), process.env);
      for (const root of await listProtected(slipwayHome())) await unprotect(slipwayHome(), root);
      await show(
        { files },
        () => files.map((file) => `Took the guard out of ${file}.`).join('\n') || 'It was not installed.',
      );
    });

  guard
    .command('unprotect <path>')
    .description('let agents edit a primary checkout again')
    .action(async (folder: string) => {
      const { unprotect } = await import('@slipway/guard/protection');
      await show(
        { path: await unprotect(slipwayHome(), folder) },
        (lifted) => `${lifted.path} is no longer protected.`,
      );
    });

  guard
    .command('status')
    .description('show where the guard is installed, and what it protects')
    .action(async () => show(await guardStatus(), renderStatus));

  // bin/slipway.js runs it without loading this program. It is here for the help.
  guard
    .command('hook')
    .description("answer an agent's hook, whose JSON is on standard input")
    .addOption(agentOption('the agent that calls').default('claude-code'))
    .action(async () => (await import('@slipway/guard/hook/run-hook')).runHook(process.argv));

  addGuardWorktreeCommands(guard);

  guard
    .command('report [logs...]')
    .description("count the pairs of agents whose tool calls overlapped, from the agents' own logs or from these")
    .option('--days <count>', 'look back only this far', wholeNumber(1, 36_500))
    .action(async (logs: string[], { days }: { days?: number }, command: Command) => {
      const { defaultLogFolders, makeReport } = await import('@slipway/guard/report/report');
      const missing = logs.find((place) => !existsSync(place));
      if (missing !== undefined) command.error(`There is no file or folder ${missing}.`);
      const places = logs.length > 0 ? logs : defaultLogFolders(process.env);
      await show(await makeReport(slipwayHome(), places, days && Date.now() - days * DAY_MS), renderReport);
    });
}

const launcher = () => ({ home: slipwayHome(), node: process.execPath, script: realpathSync(process.argv[1] ?? '') });

interface Status {
  agents: AgentStatus[];
  protected: string[];
}

async function guardStatus(only?: AgentStatus['agent']): Promise<Status> {
  const { readStatus } = await import('@slipway/guard/install/install');
  const { listProtected } = await import('@slipway/guard/protection');
  return { agents: await readStatus(launcher(), process.env, only), protected: await listProtected(slipwayHome()) };
}

/** After `project add` of a checkout on this machine. Nothing is installed without a yes. */
export async function offerProtection(source: string): Promise<void> {
  const { checkoutOf, isProtected } = await import('@slipway/guard/checkouts');
  const root = existsSync(source) ? checkoutOf(path.resolve(source))?.primary : undefined;
  if (!root || isProtected(slipwayHome(), root)) return;
  const offer = `keep the agents that you run by hand from editing ${root}`;
  if (wantsJson || !hasTerminal())
    return note(`To ${offer}, run \`slipway guard install --protect ${shellQuote(root)}\`.`);
  if (await confirm(`Add hooks to Claude Code and Codex that ${offer}?`))
    await note(renderStatus(await installGuard([root])));
}

async function installGuard(folders: readonly string[] = [], only?: AgentStatus['agent']): Promise<Status> {
  const { install } = await import('@slipway/guard/install/install');
  const { primaryAt, protect } = await import('@slipway/guard/protection');
  const roots = folders.map(primaryAt);
  await install(launcher(), process.env, only);
  for (const root of roots) await protect(slipwayHome(), root);
  return guardStatus(only);
}

function renderStatus({ agents, protected: roots }: Status): string {
  return table([
    ...agents.flatMap(({ agent, isInstalled, hooks, rules, warnings }) => [
      [agent, isInstalled ? `Hooks in ${hooks}, rules in ${rules}.` : 'Not installed. Run `slipway guard install`.'],
      ...warnings.map((warning) => ['', warning]),
    ]),
    ...roots.map((root) => ['protected', root]),
  ]);
}

function renderReport({ days, logs, skippedLines, warnings }: GuardReport): string {
  const rows = days.map(({ repository, day, sessions, toolCalls, pairs, worktrees, copyFallbackRate: rate }) => [
    ...[repository, day, ...[sessions, toolCalls, pairs, worktrees].map(String)],
    rate === null ? '-' : `${Math.round(rate * 100)}%`,
  ]);
  const heading = ['REPOSITORY', 'DAY', 'SESSIONS', 'TOOL CALLS', 'OVERLAPPING PAIRS', 'WORKTREES', 'COPIED'];
  return [
    rows.length > 0 ? table([heading, ...rows]) : 'No tool calls in a git checkout were found.',
    ...warnings,
    `Logs read: ${logs}.${skippedLines > 0 ? ` Lines skipped as cut off or too long: ${skippedLines}.` : ''}`,
  ].join('\n');
}
