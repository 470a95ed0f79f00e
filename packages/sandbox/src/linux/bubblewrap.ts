import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex, Readable, Writable } from 'node:stream';
import { SlipwayError } from '@slipway/contract/errors';
import { exitCodeOf, killIfAlive, type Running } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import type { SpawnOptions } from '../sandbox.ts';

/** All that the programs which build a sandbox get. A project's variables are set inside, never on them. */
export const LAUNCH_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' };

const [INFO_FD, ARGUMENTS_FD, GATE_FD] = [3, 4, 5];

// The command starts only on a word from the runner. So a runner that died while the sandbox was being built,
// before the kernel would have told bubblewrap, leaves nothing running. Descriptors that the runner inherited from
// whatever started it are closed.
const GATE = `echo >&${GATE_FD} && read -r _ <&${GATE_FD} || exit
for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd > 2)) && exec {fd}>&-; done
exec "$@"`;

const OWN_FDS_CLOSED = `${INFO_FD}>&- ${ARGUMENTS_FD}>&- ${GATE_FD}>&-`;
const MERGED_PIPES = `exec "$@" < <(exec cat 2>/dev/null ${OWN_FDS_CLOSED}) > >(exec cat ${OWN_FDS_CLOSED}) 2>&1`;

export const sandboxFailed = (cause: string): SlipwayError =>
  new SlipwayError({
    code: 'sandbox-unavailable',
    message: `The sandbox could not start: ${cause}`,
    nextStep: 'Run `slipway doctor`, which names what is missing and how to get it.',
  });

export function requireProgram(name: string): string {
  const program = findProgram(name) ?? findProgram(name, LAUNCH_ENV.PATH);
  if (!program) throw sandboxFailed(`${name} is not installed.`);
  return program;
}

/** The id of bubblewrap's child, from its `--info-fd`. Undefined if it never had one. */
export function childPidOf(child: ChildProcess): Promise<number | undefined> {
  return new Promise((resolve) => {
    let info = '';
    (child.stdio[INFO_FD] as Readable)
      .on('data', (chunk: Buffer) => {
        info += chunk.toString();
        const [, pid] = /"child-pid": (\d+)\D/.exec(info) ?? [];
        if (pid) resolve(Number(pid));
      })
      .on('error', () => {})
      .on('close', () => resolve(undefined));
  });
}

export interface Launch extends SpawnOptions {
  /** The command that enters the keeper's namespaces. */
  enter: readonly string[];
  bubblewrapArguments: readonly string[];
  argv: readonly string[];
}

export function launch({ enter, bubblewrapArguments, argv, mergedPipes, after }: Launch): Running {
  if (bubblewrapArguments.some((argument) => argument.includes('\0'))) {
    throw sandboxFailed('a variable or path holds a NUL character.');
  }
  const [program = '', ...args] = [
    ...(mergedPipes ? [requireProgram('bash'), '--norc', '-c', MERGED_PIPES, 'bash'] : []),
    ...enter,
    ...[requireProgram('bwrap'), '--info-fd', `${INFO_FD}`, '--args', `${ARGUMENTS_FD}`],
    ...[requireProgram('bash'), '--norc', '-c', GATE, 'sandbox', ...argv],
  ];
  const child = spawn(program, args, { env: LAUNCH_ENV, cwd: '/', detached: true, stdio: Array(6).fill('pipe') });
  const [stdin, stdout, stderr, , argumentsPipe, gate] = child.stdio as unknown as [
    Writable,
    Readable,
    Readable,
    Readable,
    Duplex,
    Duplex,
  ];
  for (const pipe of [stdin, argumentsPipe, gate]) pipe.on('error', () => {});
  // Through a pipe, since a command line is public and the variables may be secrets.
  argumentsPipe.resume().end(bubblewrapArguments.map((argument) => `${argument}\0`).join(''));

  const childPid = childPidOf(child);
  let started = false;
  let killed = false;
  const kill = (): void => {
    killed = true;
    // The child is process 1 of the sandbox, so the kernel ends all the others. Killing bubblewrap itself instead
    // can leave them running.
    void childPid.then((pid) => pid && child.exitCode === null && child.signalCode === null && killIfAlive(pid));
  };
  const mayStart = Promise.resolve(after).then(
    () => true,
    () => (kill(), false),
  );
  gate.once('data', () => {
    started = true;
    void mayStart.then((allowed) => gate.end(allowed && !killed ? '\n' : ''));
  });

  let complaint = '';
  const noteComplaint = (chunk: Buffer | string): void => void (started || (complaint += chunk.toString()));
  (mergedPipes ? stdout : stderr).on('data', noteComplaint);
  child.once('exit', () => stdin.destroy());

  const exited = exitCodeOf(child).then((code) => {
    if (started || killed) return code;
    throw sandboxFailed(complaint.trim() || `bubblewrap exited with code ${code}.`);
  });
  return { stdin, stdout, stderr, exited, kill };
}
