import { readFile } from 'node:fs/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { requireCredential } from '@slipway/runner/connection/credential';
import { startRunner } from '@slipway/runner/runner';
import { slipwayHome } from '@slipway/system/home';
import { enterHome, refuseNewerHome } from '../home-format.ts';
import { stopSignal } from '../host/lifetime.ts';
import { createLogger, logFile } from '../host/log-file.ts';
import { note, renderProblem, show } from '../output.ts';
import { REFUSED_EXIT_CODE } from './service-files.ts';
import { chooseSlots } from './slots.ts';

export async function runUntilStopped(options: { slots?: number; environment?: string }): Promise<void> {
  const home = slipwayHome();
  await refuseNewerHome();
  const { url, token, name } = await requireCredential(home);
  await enterHome();
  if (options.environment) Object.assign(process.env, JSON.parse(await readFile(options.environment, 'utf8')));
  const slots = await chooseSlots(options.slots);

  const stopping = new AbortController();
  const ended = new Promise((resolve) => stopping.signal.addEventListener('abort', resolve));
  void stopSignal().then(() => stopping.abort());
  const starting = startRunner({
    home,
    url,
    token,
    slots,
    logger: createLogger(logFile(home, 'runner')),
    onTrouble(problem) {
      if (problem?.code !== 'runner-refused') return void note(problem ? renderProblem(problem) : 'Connected.');
      process.exitCode = REFUSED_EXIT_CODE;
      stopping.abort(new SlipwayError(problem));
    },
  });
  const runner = await Promise.race([starting, ended.then(() => undefined)]);
  if (runner) await show({ name, url, slots }, () => `The runner ${name} is taking tickets from ${url}`);
  await ended;
  await runner?.close();
  if (process.exitCode === REFUSED_EXIT_CODE) throw stopping.signal.reason;
  await note('Stopped. Unfinished tickets go on at the next start, or move after the grace period.');
}
