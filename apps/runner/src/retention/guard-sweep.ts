import { existsSync } from 'node:fs';
import { guardFolders } from '@slipway/guard/layout';
import type { RetentionServices } from './services.ts';

/** The worktrees of the owner's own agents, if they have any. The server is told nothing of these. */
export async function sweepGuardWorktrees({ machine, signal, logger }: RetentionServices): Promise<void> {
  if (!existsSync(guardFolders(machine.home).swept)) return;
  const { sweepWorktrees } = await import('@slipway/guard/worktrees/retention');
  const { warnings } = await sweepWorktrees(
    { home: machine.home, machine, signal, log: () => {} },
    { trigger: 'schedule' },
  );
  for (const warning of warnings) logger.warn(warning);
}
