import type { Diagnosis } from '@slipway/contract/work';
import { slipwayHome } from '@slipway/system/home';
import { findProgram } from '@slipway/system/programs';
import type { Command } from 'commander';
import { show, table } from '../output.ts';

export const stopsAllRuns = ({ status, essential }: Diagnosis): boolean => essential && status === 'missing';

export const renderDiagnoses = (diagnoses: Diagnosis[]): string =>
  table(
    diagnoses.flatMap(({ status, name, detail, nextStep }) => [
      [status, name, detail],
      ...(nextStep ? [['', '', nextStep]] : []),
    ]),
  );

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('name what this machine lacks, and how to get it')
    .option('--fix', "install bubblewrap with the system's package manager if it is missing")
    .action(async ({ fix }: { fix?: boolean }) => {
      if (fix && process.platform === 'linux' && !findProgram('bwrap')) {
        const { installSystemPackages } = await import('../system-packages.ts');
        await installSystemPackages(['bubblewrap']);
      }
      const { diagnose } = await import('@slipway/runner/diagnose');
      const diagnoses = await diagnose(slipwayHome());
      if (diagnoses.some(stopsAllRuns)) process.exitCode = 1;
      await show(diagnoses, renderDiagnoses);
    });
}
