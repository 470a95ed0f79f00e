import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { Slipway } from '@slipway/testkit/slipway';
import { untilQuiet } from '../measure/time.ts';

const LONG_MS = 20 * 60_000;

export interface Start {
  ticket: Ticket;
  /** Milliseconds from sending the request to the agent's first instruction, and to the end of each later one. */
  times: number[];
}

/** Files a ticket whose agent reads the clock first of all, and again after each of `instructions`. */
export async function timeStart(
  slipway: Slipway,
  project: string,
  instructions: readonly string[] = [],
): Promise<Start> {
  const clock = 'echo "clock $EPOCHREALTIME"';
  const command = [clock, ...instructions.flatMap((instruction) => [instruction, clock])].join(' && ');
  const sentAt = performance.timeOrigin + performance.now();
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'Measure a start', command } });
  // Asking after the ticket at once would compete with the start that is being measured.
  await sleep(1000);
  const ticket = await slipway.waitFor(key, undefined, LONG_MS);
  if (ticket.state === 'failed') throw new Error(`${key} failed: ${ticket.error?.message}`);
  const lines = (await slipway.transcript(key)).flatMap(({ event }) => (event.type === 'output' ? [event.text] : []));
  const times = lines
    .filter((line) => line.startsWith('clock '))
    .map((line) => Number(line.slice('clock '.length)) * 1000 - sentAt);
  if (times.length !== instructions.length + 1) throw new Error(`${key} did not read the clock at each step.`);
  return { ticket, times };
}

/** Waits until the runner has made its spares and has gone quiet, as it has between two of a person's tickets. */
export async function untilWarm(slipway: Slipway, spares: number): Promise<void> {
  const repos = path.join(slipway.home, 'repos');
  const count = async (): Promise<number> => {
    const staging = (await readdir(repos).catch(() => [])).filter((name) => name.endsWith('.staging'));
    return (await Promise.all(staging.map((name) => readdir(path.join(repos, name))))).flat().length;
  };
  for (const deadline = Date.now() + LONG_MS; (await count()) < spares; await sleep(200)) {
    if (Date.now() > deadline) throw new Error('The runner did not make its spares.');
  }
  await sleep(1500);
  await untilQuiet();
}
