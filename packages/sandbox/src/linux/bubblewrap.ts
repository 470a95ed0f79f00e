import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex, Readable, Writable } from 'node:stream';
import { exitCodeOf, killIfAlive } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import { gateCommand, sandboxFailed } from '../gate.ts';
import type { Sandbox, Variables } from '../sandbox.ts';

/** All that the programs which build a sandbox get. A project's variables are set inside, never on them. */
export const LAUNCH_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' };

const [INFO_FD, ARGUMENTS_FD, GATE_FD] = [3, 4, 5];

// The sandbox waits for the runner to send its command. So a runner that died while it was being built, before the
// kernel would have told bubblewrap, starts no command. Descriptors that the runner inherited from whatever
// started it are closed.
const GATE = `for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd > 2 && fd != ${GATE_FD})) && exec {fd}>&-; done
echo >&${GATE_FD} && read -r -u ${GATE_FD} size && read -r -u ${GATE_FD} -N "$size" command && exec ${GATE_FD}>&- && eval "$command"`;

const OWN_FDS_CLOSED = `${INFO_FD}>&- ${ARGUMENTS_FD}>&- ${GATE_FD}>&-`;
const MERGED_PIPES = `exec "$@" < <(exec cat 2>/dev/null ${OWN_FDS_CLOSED}) > >(exec cat ${OWN_FDS_CLOSED}) 2>&1`;

export function requireProgram(name: string): string {
  const program = findProgram(name) ?? findProgram(name, LAUNCH_ENV.PATH);
  if (!program) throw sandboxFailed(`${name} is not installed.`);
  return program;
}

/** The id of bubblewrap's child, from its `--info-fd`. Undefined if it never had one. */
function childPidOf(child: ChildProcess): Promise<number | undefined> {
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

export interface Launch {
  /** The command that enters the keeper's cgroup and namespaces. */
  enter: readonly string[];
  /** Stands on its command line until its command starts, and on bubblewrap's for good. */
  mark: string;
  bubblewrapArguments: readonly string[];
  env: Variables;
  isUpToDate: () => boolean;
  mergedPipes: boolean;
}

export interface LaunchedSandbox extends Sandbox {
  /** Never rejects. */
  gone: Promise<unknown>;
}

export function launch({ enter, mark, bubblewrapArguments, env, isUpToDate, mergedPipes }: Launch): LaunchedSandbox {
  const bash = [requireProgram('bash'), '--norc', '-c'];
  const [program = '', ...args] = [
    ...(mergedPipes ? [...bash, MERGED_PIPES, 'bash'] : []),
    ...enter,
    ...[requireProgram('bwrap'), '--info-fd', `${INFO_FD}`, '--args', `${ARGUMENTS_FD}`],
    ...[...bash, GATE, mark],
  ];
  const child = spawn(program, args, { env: LAUNCH_ENV, cwd: '/', detached: true, stdio: Array(6).fill('pipe') });
  type Pipes = [Writable, Readable, Readable, Readable, Duplex, Duplex];
  const [stdin, stdout, stderr, , argumentsPipe, gate] = child.stdio as unknown as Pipes;
  for (const pipe of [stdin, argumentsPipe, gate]) pipe.on('error', () => {});
  argumentsPipe.resume().end(bubblewrapArguments.map((argument) => `${argument}\0`).join(''));
  child.once('exit', () => stdin.destroy());

  const childPid = childPidOf(child);
  const isAlive = (): boolean => child.exitCode === null && child.signalCode === null;
  let killed = false;
  const kill = (): void => {
    killed = true;
    // The child is process 1 of the sandbox, so the kernel ends all the others. Killing bubblewrap itself instead
    // can leave them running.
    void childPid.then((pid) => pid && isAlive() && killIfAlive(pid));
  };

  let opened = false;
  let complaint = '';
  const noteComplaint = (chunk: Buffer | string): void => {
    if (!opened) complaint += chunk.toString();
  };
  (mergedPipes ? stdout : stderr).on('data', noteComplaint);
  const exited = exitCodeOf(child).then((code) => {
    if (opened || killed) return code;
    throw sandboxFailed(complaint.trim() || `bubblewrap exited with code ${code}.`);
  });
  const gone = exited.catch(() => {});
  const built = new Promise<void>((resolve) => {
    gate.on('data', () => ((opened = true), resolve()));
    void gone.then(() => resolve());
  });

  return {
    built,
    gone,
    isCurrent: () => !killed && isAlive() && isUpToDate(),
    discard: kill,
    run(argv, ownEnv) {
      const command = gateCommand(argv, { ...env, ...ownEnv });
      void built.then(() => gate.end(killed ? '' : `${Buffer.byteLength(command)}\n${command}`));
      return { stdin, stdout, stderr, exited, kill };
    },
  };
}
