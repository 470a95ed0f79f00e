import { existsSync } from 'node:fs';
import type { SweepReport } from '@slipway/contract/retention';
import { guardFolders, labelOf } from '@slipway/guard/layout';
import { slipwayHome } from '@slipway/system/home';
import type { SweepOptions } from './worktrees.ts';

// `worktree` and `sweep` take in this machine's guard worktrees, of which the server knows nothing.

type Commands = typeof import('./worktrees.ts');

const load = (): Promise<Commands> => import('./worktrees.ts');
const isUsed = (): boolean => existsSync(guardFolders(slipwayHome()).swept);

export const guardWorktrees = async () => (isUsed() ? (await load()).readWorktrees() : []);

export async function withGuardSweep(report: SweepReport, options: SweepOptions): Promise<SweepReport> {
  if (!isUsed()) return report;
  const own = await (await load()).runSweep(options);
  return {
    ...report,
    removed: [...report.removed, ...own.removed],
    kept: [...report.kept, ...own.kept],
    unmanaged: [...report.unmanaged, ...own.unmanaged],
    warnings: [...report.warnings, ...own.warnings],
    bytesFreed: report.bytesFreed + own.bytesFreed,
  };
}

/** An action that goes to the guard's command of that name if the key is `guard/NAME`. */
export const orGuard =
  <Options extends object>(
    command: 'showLoss' | 'hold' | 'remove' | 'restore',
    forTicket: (key: string, options: Options) => Promise<void>,
  ) =>
  async (key: string, options: Options): Promise<void> =>
    key.startsWith(labelOf(''))
      ? (await load())[command](key.slice(labelOf('').length), options)
      : forTicket(key, options);
