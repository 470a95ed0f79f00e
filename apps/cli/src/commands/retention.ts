import type { Command } from 'commander';
import { api } from '../connection.ts';
import { withGuardSweep } from '../guard/beside-tickets.ts';
import { show } from '../output.ts';
import { renderSweep, renderSweeps } from '../render/retention.ts';
import { groupOf } from './group.ts';

/** Adds to the groups `ticket` and `project`, and so comes after them. */
export function addRetentionCommands(program: Command): void {
  program
    .command('sweep')
    .description('remove the worktrees whose ticket has ended and that nothing holds')
    .option('--dry-run', 'only show what would go')
    .option('--older-than <duration>', "replace the projects' retention, as in 0s, 12h or 3d")
    .option('--history', 'list the last sweeps instead')
    .action(async ({ history, ...body }: { history?: boolean; dryRun?: boolean; olderThan?: string }) =>
      history
        ? show(await api('GET /sweeps', { query: {} }), renderSweeps)
        : show(await withGuardSweep(await api('POST /sweeps', { body }), body), renderSweep),
    );

  groupOf(program, 'ticket')
    .command('delete <key>')
    .description('delete a ticket that has ended, and remove its worktree unless something holds it')
    .action(async (key: string) =>
      show(await api('DELETE /tickets/:key', { params: { key } }), (deleted) => `Deleted ${deleted.key}.`),
    );

  groupOf(program, 'project')
    .command('remove <name>')
    .description('remove a project, its tickets and their worktrees, unless one is open or held')
    .action(async (name: string) =>
      show(await api('DELETE /projects/:name', { params: { name } }), () => `Removed ${name}.`),
    );
}
