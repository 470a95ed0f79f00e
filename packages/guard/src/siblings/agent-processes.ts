import path from 'node:path';
import { checkoutOf } from '../checkouts.ts';
import type { LiveProcess, ProcessTable } from './process-table.ts';

export const AGENT_NAMES = { 'claude-code': 'Claude Code', codex: 'Codex' } as const;
export type AgentKind = keyof typeof AGENT_NAMES;

const PROGRAMS: Record<AgentKind, RegExp> = {
  'claude-code': /(^|\/)(claude(\.exe)?|claude\/versions\/[\d.]+|claude-code\/cli\.js)$/,
  codex: /(^|\/)codex(\.js|-(x86_64|aarch64)[\w-]+)?$/,
};
const INTERPRETER = /(^|\/)-?(node|nodejs|bun|sh|bash|dash|zsh)$/;
const SHELL = /(^|\/)-?(sh|bash|dash|zsh|fish|env)$/;
/** With one of these as its first argument, the program is not at work in its folder. */
const NOT_A_SESSION =
  /^(mcp(-server)?|app-server|exec-server|daemon|login|logout|auth|setup-token|doctor|update|install|plugin|completion|--(version|help|ripgrep|chrome-native-host))$/;

function describe({ argv }: LiveProcess): { kind: AgentKind; args: string[] } | undefined {
  const [program = '', ...args] = INTERPRETER.test(argv[0] ?? '') ? argv.slice(1) : argv;
  const kind = (['claude-code', 'codex'] as const).find((name) => PROGRAMS[name].test(program));
  return kind && { kind, args };
}

export const agentKindOf = (process: LiveProcess): AgentKind | undefined => describe(process)?.kind;

function isSession(process: LiveProcess): boolean {
  const agent = describe(process);
  return agent !== undefined && !NOT_A_SESSION.test(agent.args[0] ?? '') && !agent.args.includes('app-server');
}

/** Codex works where `--cd` says, and its process stays where it was started. */
function worksIn(table: ProcessTable, process: LiveProcess, root: string): boolean {
  const cwd = table.cwdOf(process.pid);
  const { argv } = process;
  const option = agentKindOf(process) === 'codex' ? argv.findIndex((word) => word === '-C' || word === '--cd') : -1;
  const folder = cwd && path.resolve(cwd, option < 0 ? '' : (argv[option + 1] ?? ''));
  return folder !== undefined && checkoutOf(folder)?.root === root;
}

/** The agents whose working directory is in this very checkout, and not in one that is nested in it. */
export const agentsIn = (table: ProcessTable, root: string): LiveProcess[] =>
  table.within(root, isSession).filter((process) => worksIn(table, process, root));

function ancestorsOf(table: ProcessTable, pid: number): LiveProcess[] {
  const ancestors: LiveProcess[] = [];
  for (let one = table.read(pid); one; one = one.parent > 0 ? table.read(one.parent) : undefined) ancestors.push(one);
  return ancestors;
}

export interface Caller {
  process: LiveProcess;
  /** It, its launcher, and any agent that started it. None of them is its sibling. */
  family: number[];
}

/** The agent that runs a hook, given the hook's parent. */
export function findCaller(table: ProcessTable, parent: number, root: string | undefined): Caller {
  const ancestors = ancestorsOf(table, parent);
  // A shell's subshells have its arguments, and end with the hook.
  const agents = ancestors.filter(
    (one, index) => agentKindOf(one) && one.argv.join('\0') !== ancestors[index + 1]?.argv.join('\0'),
  );
  const nearest = agents[0] ?? ancestors.find(({ argv }) => !SHELL.test(argv[0] ?? '')) ?? ancestors[0];
  if (!nearest) throw new Error('The agent that ran this hook has ended.');
  // Codex's daemon runs the hooks of all its terminals. The one that has just begun is the youngest.
  const isDaemon = agentKindOf(nearest) === 'codex' && !isSession(nearest);
  const terminals = isDaemon && root ? agentsIn(table, root).filter((one) => agentKindOf(one) === 'codex') : [];
  const [terminal] = terminals.sort((a, b) => b.started - a.started || b.pid - a.pid);
  const relatives = terminal ? ancestorsOf(table, terminal.pid) : ancestors;
  const process = terminal ?? nearest;
  return { process, family: relatives.filter((one) => one === process || agentKindOf(one)).map(({ pid }) => pid) };
}
