import type { Runner } from '@slipway/contract/api/runners';
import type { Command } from 'commander';
import { api } from '../connection.ts';
import { show, table } from '../output.ts';
import { stopsAllRuns } from './doctor.ts';

export function addRunnerCommands(program: Command): void {
  program
    .command('runner')
    .description('see the machines that run tickets')
    .command('list')
    .description('list runners and what is in their slots')
    .action(async () => show(await api('GET /runners'), renderRunners));
}

function renderRunners(runners: Runner[]): string {
  if (runners.length === 0) return 'No runners. `slipway up` starts one.';
  const rows = runners.map(({ name, online, diagnoses, slots, version }) => {
    const keys = slots.flatMap(({ ticket }) => (ticket ? [ticket.key] : []));
    const fault = diagnoses.find(stopsAllRuns);
    const status = fault ? `lacks ${fault.name}` : 'online';
    return [name, online ? status : 'offline', version, `${keys.length}/${slots.length}`, keys.join(' ')];
  });
  return table([['NAME', 'STATUS', 'VERSION', 'SLOTS', 'TICKETS'], ...rows]);
}
