import type { Command } from 'commander';
import { newProject, withProjectOptions, type ProjectOptions } from './project-options.ts';
import { newTicket, withTicketOptions, type TicketOptions } from './ticket-options.ts';

export function addRunCommand(program: Command): void {
  const run = program
    .command('run <title>')
    .description('take one ticket from start to pull request, starting Slipway if it is not up')
    .option('--repo <path-or-url>', 'the repository', '.');
  withProjectOptions(withTicketOptions(run)).action(
    async (title: string, options: TicketOptions & ProjectOptions & { repo: string }) => {
      if (options.tokenStdin && options.bodyFile === '-')
        run.error('Standard input cannot hold both the token and the body.');
      const { runTicket } = await import('../run-ticket.ts');
      await runTicket(await newProject(options.repo, options), await newTicket(title, options));
    },
  );
}
