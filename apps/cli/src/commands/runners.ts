import type { Runner, SettableMode } from '@slipway/contract/api/runners';
import { stopsAllRuns, UNKNOWN_PEOPLE } from '@slipway/contract/diagnoses';
import { readCredential, requireCredential } from '@slipway/runner/connection/credential';
import { slipwayHome } from '@slipway/system/home';
import { Option, type Command } from 'commander';
import { api, clientOf } from '../connection.ts';
import { wholeNumber } from '../input.ts';
import { show, table } from '../output.ts';
import { minute } from '../render/time.ts';
import type { JoinOptions } from '../runner/join.ts';

const MODES: [command: string, mode: SettableMode, description: string, result: string][] = [
  ['pause', 'paused', 'finish what is running, and start nothing new', 'starts nothing new'],
  ['drain', 'draining', 'hand all tickets to other runners, with their files', 'is handing its tickets over'],
  ['resume', 'active', 'take tickets again', 'takes tickets again'],
];

export const slotsOption = (): Option =>
  new Option('--slots <number>', 'how many tickets run at once (default: runner.yml, or 4)').argParser(
    wholeNumber(0, 256),
  );

export function addRunnerCommands(program: Command): void {
  const runner = program.command('runner').description('add and manage the machines that run tickets');
  addMachineCommands(runner);

  runner
    .command('list')
    .description('list runners and what is in their slots')
    .action(async () => show(await api('GET /runners'), renderRunners));

  for (const [command, mode, description, result] of MODES) {
    runner
      .command(command)
      .description(description)
      .argument('[name]', "the runner (default: this machine's)")
      .action(async (name?: string) => show(await setMode(name, mode), (changed) => `${changed.name} ${result}.`));
  }

  runner
    .command('remove')
    .description("revoke a runner's credential, and move its tickets")
    .argument('<name>')
    .action(async (name: string) => show(await api('DELETE /runners/:name', { params: { name } }), renderRemoved));
}

// What these need is loaded only when they run, to keep every other command quick.
function addMachineCommands(runner: Command): void {
  runner
    .command('invite')
    .description('print the command with which one machine joins as your runner')
    .option('--project <names...>', 'the only projects that it may work on')
    .action(async ({ project }: { project?: string[] }) =>
      show(
        await api('POST /runner-invites', { body: { projects: project } }),
        ({ command, expiresAt }) =>
          `Paste this on the machine. It works once, until ${minute(expiresAt)}.\n\n${command}`,
      ),
    );

  runner
    .command('join')
    .description("trade an invitation for this machine's own credential")
    .argument('<url>')
    .argument('<token>')
    .option('--name <name>', "the runner's name (default: the machine's)")
    .option('--allow-http', 'accept plain HTTP to another machine')
    .option('--replace', 'replace the credential for another address')
    .action(async (url: string, token: string, options: JoinOptions) => {
      const { joinServer } = await import('../runner/join.ts');
      await show(
        await joinServer(url, token, options),
        ({ name }) =>
          `Joined as ${name}. \`slipway runner start\` runs it, and \`slipway runner install\` keeps it running.`,
      );
    });

  runner
    .command('start')
    .description('take tickets from the server that this machine has joined')
    .addOption(slotsOption())
    .addOption(new Option('--environment <file>', 'variables that `runner install` saved').hideHelp())
    .action(async (options: { slots?: number }) => (await import('../runner/start.ts')).runUntilStopped(options));

  runner
    .command('install')
    .description('keep the runner running, as a systemd user service or a launchd agent')
    .addOption(slotsOption())
    .option('--no-start', 'only write the files')
    .action(async (options: { slots?: number; start: boolean }) => {
      const { installService } = await import('../runner/install.ts');
      await show(
        await installService(options),
        ({ file, started }) => `Wrote ${file}${started ? ' and started it' : ''}.`,
      );
    });

  runner
    .command('uninstall')
    .description('stop and remove that service. Worktrees and the credential stay')
    .action(async () => {
      const { uninstallService } = await import('../runner/install.ts');
      await show(await uninstallService(), ({ file }) => `Removed ${file}.`);
    });
}

/** A machine's owner needs no token of their own to stop it. */
async function setMode(name: string | undefined, mode: SettableMode): Promise<Runner> {
  const own = await readCredential(slipwayHome());
  if (own && (name ?? own.name) === own.name)
    return clientOf(own)('PUT /runner-mode', { body: { token: own.token, mode } });
  // A home that only points at another machine's server has no runner to mean.
  if (name === undefined && process.env.SLIPWAY_URL) await requireCredential(slipwayHome());
  return api('PUT /runners/:name/mode', { params: { name: name ?? 'local' }, body: { mode } });
}

function statusOf({ online, mode, diagnoses, slots }: Runner): string {
  if (mode === 'removed') return mode;
  const fault = diagnoses.find(stopsAllRuns);
  const presence = online ? (fault ? `lacks ${fault.name}` : 'online') : 'offline';
  if (mode === 'active') return presence;
  return `${presence}, ${mode === 'draining' && slots.every(({ ticket }) => !ticket) ? 'drained' : mode}`;
}

function renderRunners(runners: Runner[]): string {
  if (runners.length === 0) return 'No runners. `slipway runner invite` adds one.';
  const rows = runners.map((runner) => {
    const { name, owner, version, platform, agents, labels, slots } = runner;
    const keys = slots.flatMap(({ ticket }) => (ticket ? [ticket.key] : []));
    const use = `${keys.length}/${slots.length}`;
    return [name, owner ?? '', statusOf(runner), version, platform, agents.join(), labels.join(), use, keys.join(' ')];
  });
  const warnings = runners.flatMap(({ name, diagnoses }) =>
    diagnoses.flatMap((one) => (one.name === UNKNOWN_PEOPLE ? `${name}: ${one.detail} ${one.nextStep}` : [])),
  );
  const heading = ['NAME', 'OWNER', 'STATUS', 'VERSION', 'PLATFORM', 'AGENTS', 'LABELS', 'SLOTS', 'TICKETS'];
  return [table([heading, ...rows]), ...warnings].join('\n\n');
}

const renderRemoved = ({ name, worktrees }: Runner): string =>
  `Removed ${name}.` +
  (worktrees > 0
    ? ` Its disk still has ${worktrees} of the worktrees in \`slipway worktree list\`. Joining again from there gives them back.`
    : '');
