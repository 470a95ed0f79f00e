import { SlipwayError } from '@slipway/contract/errors';
import type { Settings } from '@slipway/contract/settings';
import type { CheckResult } from '@slipway/contract/work';
import type { Mount, Variables } from '@slipway/sandbox/sandbox';
import { waitFor, type Running } from '@slipway/system/processes';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import type { OutputSource, Transcript } from './transcript.ts';

const READY_SECONDS = 120;

/** Where a project's own commands run. */
export interface CommandContext {
  active: ActiveWorktree;
  env: Variables;
  mounts?: readonly Mount[];
  transcript: Transcript;
  signal: AbortSignal;
}

function startScript({ active, env, mounts }: CommandContext, script: string, ...args: string[]): Running {
  const running = active.spawn('shell', ['bash', '--norc', '-c', script, 'bash', ...args], env, mounts);
  running.stdin.end();
  return running;
}

export async function runCommand(context: CommandContext, source: OutputSource, command: string): Promise<CheckResult> {
  const startedAt = performance.now();
  context.transcript.emit({ type: 'output', source, text: `$ ${command}` });
  const running = startScript(context, command);
  const lastLines = context.transcript.follow(running.stdout, source);
  const code = await waitFor(running, context.signal);
  const output = code === 0 ? '' : `${lastLines()}\nExit code ${code}`.trim();
  return { command, passed: code === 0, ms: Math.round(performance.now() - startedAt), output };
}

export const describeFailure = ({ command, output }: CheckResult): string =>
  `\`${command}\` ended with:\n${output.split('\n').slice(-8).join('\n')}`;

// A service such as `pg_ctl start` returns at once, and its sandbox must outlive that.
const KEEP_SERVING = 'bash --norc -c "$1" && exec sleep 2147483647';
const UNTIL_READY = `until said=$(bash --norc -c "$1" 2>&1); do sleep 0.1; [ $SECONDS -lt ${READY_SECONDS} ] || { echo "$said"; exit 1; }; done`;

/** Starts the services and waits until each is ready. They share the agent's loopback and /tmp, and end on `signal`. */
export async function startServices(
  context: CommandContext,
  services: Settings['services'],
  onStart: (gone: Promise<unknown>) => void,
): Promise<void> {
  const { transcript, signal } = context;
  const start = async ([name, { run, ready }]: [string, Settings['services'][string]]): Promise<void> => {
    const failure = (cause: string): SlipwayError =>
      new SlipwayError({
        code: 'service-failed',
        message: `The service ${name} ${cause}`,
        nextStep: `Read its output in the transcript, mend services.${name} in the settings, and retry.`,
      });
    transcript.emit({ type: 'output', source: 'service', text: `${name}: $ ${run}` });
    const service = startScript(context, KEEP_SERVING, run);
    const lastLines = transcript.follow(service.stdout, 'service');
    const stopped = new AbortController();
    onStart(
      waitFor(service, signal).then(
        (code) => {
          transcript.notice('warning', `The service ${name} exited with code ${code}.`);
          stopped.abort(failure(`exited with code ${code}: ${lastLines().split('\n').slice(-5).join('\n')}`));
        },
        (error: unknown) => stopped.abort(error),
      ),
    );
    if (!ready) return;

    const probe = startScript(context, UNTIL_READY, ready);
    const lastWords = transcript.follow(probe.stdout, 'service');
    // The command itself may hang, as on a port that accepts and never answers.
    const timer = setTimeout(() => probe.kill(), (READY_SECONDS + 5) * 1000);
    if ((await waitFor(probe, stopped.signal).finally(() => clearTimeout(timer))) !== 0)
      throw failure(`was not ready after ${READY_SECONDS} s. ${lastWords()}`);
  };
  await Promise.all(Object.entries(services).map(start));
}
