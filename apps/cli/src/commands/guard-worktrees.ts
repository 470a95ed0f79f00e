import { Option, type Command } from 'commander';
import type { OpenOptions } from '../guard/open.ts';
import { withTicketOptions } from './ticket-options.ts';

type Action = (...args: never[]) => Promise<void>;

/** So that other commands do not pay for the code that makes worktrees. */
const lazily =
  <Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) =>
  async (...args: unknown[]): Promise<void> =>
    (await load())[name](...(args as never[]));

const worktrees = () => import('../guard/worktrees.ts');
const publish = () => import('../guard/publish.ts');

export function addGuardWorktreeCommands(guard: Command): void {
  const named = (usage: string, description: string): Command =>
    guard.command(usage).description(description).option('--repo <path>', 'the checkout (default: this one)');
  const pushing = (usage: string, description: string): Command =>
    named(usage, description).option(
      '--approve <fingerprints...>',
      'approve the findings that stopped an earlier attempt',
    );

  named('open [name] [command...]', 'make or find a worktree; with a command after --, run that in its sandbox')
    .usage('[options] [name] [-- command...]')
    .addOption(
      new Option('--base <where>', "start from the remote's default branch or the checkout's HEAD")
        .choices(['remote', 'local'])
        .default('remote'),
    )
    .option('--no-sandbox', 'run the command with your own home and settings')
    .option('--no-setup', 'do without dependencies')
    .action(async (_name: unknown, _words: unknown, options: OpenOptions, command: Command) => {
      // Commander does not say on which side of `--` a word was.
      const argv = process.argv.includes('--') ? process.argv.slice(process.argv.indexOf('--') + 1) : [];
      const [name, stray] = command.args.slice(0, command.args.length - argv.length);
      if (stray !== undefined) command.error(`A command goes after --, as in \`guard open ${name} -- ${stray}\`.`);
      await (await import('../guard/open.ts')).open(name, argv, options);
    });

  guard
    .command('list')
    .description("list the guard's worktrees and what holds each")
    .option('--removed', 'list the removed ones that can be restored')
    .action(lazily(worktrees, 'list'));
  named('show <name>', 'show all that exists only in a worktree').action(lazily(worktrees, 'showLoss'));
  named('hold <name>', 'keep a worktree until it is released')
    .requiredOption('--reason <text>', 'why')
    .action(lazily(worktrees, 'hold'));
  named('release <name>', 'release that hold').action(lazily(worktrees, 'hold'));
  named('remove <name>', 'remove a worktree; it can be restored for 30 days')
    .option('--discard', 'remove it even if it has work that exists nowhere else')
    .action(lazily(worktrees, 'remove'));
  named('restore <name>', 'bring back a removed worktree')
    .option('--archive <id>', 'an older one, from `guard list --removed`')
    .action(lazily(worktrees, 'restore'));
  guard
    .command('sweep')
    .description('remove the worktrees that have lain unused and that nothing holds')
    .option('--dry-run', 'only show what would go')
    .option('--older-than <duration>', 'replace the retention, as in 0s, 12h or 3d')
    .action(lazily(worktrees, 'sweep'));

  pushing('push <name>', "push a worktree's commits, through the checks of any push").action(lazily(publish, 'push'));
  withTicketOptions(pushing('ticket <name> <title>', "file a ticket that goes on from a worktree's commits"))
    .option('--project <name>', "its project (default: the one with the checkout's remote)")
    .action(lazily(publish, 'makeTicket'));
}
