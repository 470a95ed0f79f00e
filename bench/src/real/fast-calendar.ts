import { rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '@slipway/contract/retention';
import { temporaryFolder } from '@slipway/testkit/repositories';

const LOOK_EVERY_MS = 200;

// Plain JavaScript, since a TypeScript loader would count in the memory that is measured.
const PRELOAD = `
  const { readFileSync } = require('node:fs');
  const read = () => Number(readFileSync(__dirname + '/ahead', 'utf8'));
  let ahead = read();
  setInterval(() => (ahead = read()), ${LOOK_EVERY_MS}).unref();
  const { now } = Date;
  Date.now = () => now() + ahead;
  globalThis.Date = new Proxy(Date, {
    construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [real.now()], target),
  });`;

/** Moves the date of every Node process that has `env`, and not its timers, as when a laptop wakes from sleep. */
export async function createFastCalendar() {
  const folder = await temporaryFolder();
  const [preload, ahead] = [path.join(folder, 'preload.cjs'), path.join(folder, 'ahead')];
  await writeFile(preload, PRELOAD);
  await writeFile(ahead, '0');
  let days = 0;
  return {
    env: { NODE_OPTIONS: `--require=${preload}` },
    async skipDays(count: number): Promise<void> {
      days += count;
      await writeFile(`${ahead}.next`, String(days * DAY_MS));
      await rename(`${ahead}.next`, ahead);
      await sleep(3 * LOOK_EVERY_MS);
    },
  };
}
