import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

function nameOf(pid: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')[0];
  } catch {
    return undefined;
  }
}

/** Sleeping processes that a test can find by name, in any sandbox. They outlast any test that waits for their end. */
export function markedProcesses() {
  const name = `marked-${randomUUID()}`;
  const sleep = `bash -c 'exec -a ${name} sleep 3600'`;
  return {
    /** A shell command that waits. */
    sleep,
    /** A shell command that leaves one behind, in a session of its own and with no pipe to its parent. */
    detach: `(setsid nohup ${sleep} </dev/null >/dev/null 2>&1 &)`,
    pids: (): number[] => readdirSync('/proc').flatMap((pid) => (nameOf(pid) === name ? Number(pid) : [])),
  };
}
