import { stopsAllRuns } from '@slipway/contract/diagnoses';
import type { Diagnosis } from '@slipway/contract/work';
import { slipwayHome } from '@slipway/system/home';
import { findProgram } from '@slipway/system/programs';
import type { Command } from 'commander';
import { show, table } from '../output.ts';

export const renderDiagnoses = (diagnoses: Diagnosis[]): string =>
  table(
    diagnoses.flatMap(({ status, name, detail, nextStep }) => [
      [status, name, detail],
      ...(nextStep ? [['', '', nextStep]] : []),
    ]),
  );

async function showIsolation(): Promise<void> {
  const { checkIsolation } = await import('@slipway/runner/isolation/check-isolation');
  const results = await checkIsolation();
  if (results.some(({ withSlipway }) => withSlipway !== 'stopped')) process.exitCode = 1;
  const rows = results.map(({ name, withWorktree, withSlipway }) => [name, withWorktree, withSlipway]);
  await show(results, () => table([['ONE TASK TRIES TO', 'GIT WORKTREE', 'SLIPWAY'], ...rows]));
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('name what this machine lacks, and how to get it')
    .option('--fix', "install bubblewrap with the system's package manager if it is missing")
    .option('--isolation', 'try to do harm in throwaway repositories, beside a plain git worktree')
    .action(async ({ fix, isolation }: { fix?: boolean; isolation?: boolean }) => {
      if (fix && process.platform === 'linux' && !findProgram('bwrap')) {
        const { installSystemPackages } = await import('../system-packages.ts');
        await installSystemPackages(['bubblewrap']);
      }
      if (isolation) return showIsolation();
      const { diagnose } = await import('@slipway/runner/diagnose');
      const diagnoses = await diagnose(slipwayHome());
      if (diagnoses.some(stopsAllRuns)) process.exitCode = 1;
      await show(diagnoses, renderDiagnoses);
    });
}
