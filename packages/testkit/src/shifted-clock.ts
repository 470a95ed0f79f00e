import { rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from './repositories.ts';

const PRELOAD = path.join(import.meta.dirname, 'shifted-clock.cjs');
/** Well above the interval at which the preload looks. */
const NOTICE_MS = 600;

/** Moves the date of every Node process that has `env`, and not its timers, as when a laptop wakes from sleep. */
export async function createShiftedClock(shiftMs = 0) {
  const file = path.join(await temporaryFolder(), 'shift');
  await writeFile(file, String(shiftMs));
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, CLOCK_SHIFT_FILE: file },
    async skip(ms: number): Promise<void> {
      await writeFile(`${file}.next`, String((shiftMs += ms)));
      await rename(`${file}.next`, file);
      await sleep(NOTICE_MS);
    },
  };
}
