import { stopsAllRuns } from '@slipway/contract/diagnoses';
import { SlipwayError } from '@slipway/contract/errors';
import { slipwayHome } from '@slipway/system/home';
import type { Command } from 'commander';
import { api, clientOf, findLocalSlipway } from '../connection.ts';
import type { HostOptions } from '../host/host.ts';
import { DEFAULT_PORT, logsToStderr, LOOPBACK, stopSignal } from '../host/lifetime.ts';
import { wholeNumber } from '../input.ts';
import { note, print, printJson, show, wantsJson } from '../output.ts';
import { renderDiagnoses } from './doctor.ts';
import { slotsOption } from './runners.ts';

export function addUpCommands(program: Command): void {
  const listening = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option('--host <address>', 'the address to listen on', LOOPBACK)
      .option('--port <number>', 'the port to listen on, or 0 for any free one', wholeNumber(0, 65_535), DEFAULT_PORT)
      .action(hostUntilStopped);

  listening('up', 'start a server and a runner on this machine')
    .addOption(slotsOption())
    .hook('preAction', async (up) => {
      const { chooseSlots } = await import('../runner/slots.ts');
      up.setOptionValue('slots', await chooseSlots(up.opts<HostOptions>().slots));
    });
  listening('serve', 'start a server with no runner');

  program
    .command('sign-in')
    .description('print a new link that signs a browser in')
    .action(async () => show(await api('POST /sign-in-links'), ({ url }) => url));
}

async function hostUntilStopped(options: HostOptions): Promise<void> {
  // Servers on PostgreSQL may share a home. Runners may not.
  const first = options.slots === undefined && process.env.DATABASE_URL ? undefined : await findLocalSlipway();
  if (first) {
    throw new SlipwayError({
      code: 'home-in-use',
      message: `Slipway is already up at ${first.url}, with its state in ${slipwayHome()}.`,
      nextStep: 'Use that one (`slipway sign-in` prints a link), stop it, or set SLIPWAY_HOME to another folder.',
    });
  }
  const stopped = stopSignal();
  const { startHost } = await import('../host/host.ts');
  const host = await startHost(options);
  try {
    const { url } = host.address;
    const client = clientOf(host.address);
    const [link, runners] = await Promise.all([client('POST /sign-in-links'), client('GET /runners')]);
    const missing = runners.flatMap(({ online, diagnoses }) => (online ? diagnoses.filter(stopsAllRuns) : []));
    // Where output is gathered as a log, a link would sign in whoever reads that.
    const signIn = logsToStderr()
      ? '`slipway sign-in` prints a link that signs a browser in.'
      : `Sign in with this link, which works once: ${link.url}`;
    await print(`Slipway is ready at ${url}\n${signIn}`);
    if (wantsJson) await printJson({ url, signInLink: link.url, missing });
    if (missing.length > 0) await note(`No ticket can run until this is fixed:\n${renderDiagnoses(missing)}`);
    await stopped;
    await note('Stopping. Unfinished tickets go on at the next start.');
  } finally {
    await host.close();
  }
}
