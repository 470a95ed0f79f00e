import { readFile, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Problem } from '@slipway/contract/errors';
import { MEBIBYTE } from '@slipway/contract/limits';
import type { Slipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import type { Report } from '../report.ts';

/** The kernel's cap on each process's private writable memory, which counts more than is resident. */
export const MEMORY_CAP = `--data=${2048 * MEBIBYTE}`;

export interface Trial {
  name: string;
  /** Makes the input, which is not timed, and returns the function that sends it and tells what came of it. */
  prepare: () => Promise<() => Promise<string>> | (() => Promise<string>);
  expected: RegExp;
  capSeconds?: number;
  /** For an input that an agent makes: the time, as of `Date.now()`, at which it was all there. */
  madeAt?: () => Promise<number>;
  /** The trial that takes an input like the one that this refuses. */
  baseline?: string;
}

/** Not fetch, which loses a refusal that comes while it is still sending. */
export const post = (url: string, body: string, headers: Record<string, string>): Promise<string> =>
  new Promise((resolve, reject) => {
    let isAnswered = false;
    request(
      url,
      { method: 'POST', agent: false, headers: { 'content-type': 'application/json', ...headers } },
      (response) => {
        isAnswered = true;
        text(response)
          .then((reply) => {
            const { error } = (Number(response.statusCode) < 400 ? {} : JSON.parse(reply)) as { error?: Problem };
            return `${response.statusCode}${error ? ` ${error.message} ${error.nextStep}` : ''}`;
          })
          .then(resolve, reject);
      },
    )
      .on('error', (error) => isAnswered || reject(error))
      .end(body);
  });

async function peakMegabytesOf(pid: number): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8');
  return Math.round((Number(/^VmHWM:\s+(\d+)/m.exec(status)?.[1]) * 1024) / 1e6);
}

/** Caps the server's and the runner's memory, and so that of all they start. A trial that ends otherwise than expected fails the benchmark. */
export async function runTrials(report: Report, slipway: Slipway, trials: readonly Trial[]): Promise<void> {
  const pids = [slipway.pid, await slipway.runnerPid()];
  for (const pid of pids) await execa('prlimit', [`--pid=${pid}`, MEMORY_CAP]);
  const times = new Map<string, number>();
  for (const { name, prepare, expected, capSeconds = 60, madeAt, baseline = '' } of trials) {
    const send = await prepare();
    // Starts the peak afresh, from what is resident now.
    for (const pid of pids) await writeFile(`/proc/${pid}/clear_refs`, '5');
    const [serverBefore] = await Promise.all(pids.map(peakMegabytesOf));
    const startedAt = Date.now();
    const timeCap = sleep(capSeconds * 1000, `No answer within ${capSeconds} s`, { ref: false });
    const outcome = await Promise.race([send().catch(messageOf), timeCap]);
    const endedAt = Date.now();
    const [server, runner] = await Promise.all(pids.map(peakMegabytesOf));
    const isMet = expected.test(outcome);
    if (!isMet) process.exitCode = 1;
    const said = `${isMet ? '' : 'MISSED: '}${outcome.replace(/\s+/g, ' ').slice(0, 110)}`;
    const inputAt = (isMet ? await madeAt?.() : undefined) ?? startedAt;
    const value = endedAt - inputAt;
    const time = `${value} ms${inputAt > startedAt ? `, after ${inputAt - startedAt} ms until the agent's last output` : ''}`;
    const memory = `peak ${server} MB in the server (from ${serverBefore}), ${runner} MB in the runner`;
    report.detail(name, `${time}; ${memory}; ${said}`);
    const taken = times.set(name, value).get(baseline);
    if (taken) report.figure({ name, unit: 'ms', value, baseline: { name: baseline, value: taken } });
  }
}
