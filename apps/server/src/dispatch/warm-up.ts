import { randomUUID } from 'node:crypto';
import { jobIdOf } from '@slipway/contract/runner-protocol';
import type { Context } from '../context.ts';
import { markStarted } from '../runs/claim.ts';
import { insertTicket } from '../tickets/file.ts';
import { createRuns, readDemand } from './statements.ts';

/** No project or runner can have this name. */
const NOBODY = '-';

/**
 * Walks the way from a new ticket to its run with names that match nothing. The first use of each statement has it
 * compiled and planned, which would otherwise make the first ticket start several times slower than the rest.
 */
export async function warmUp({ db, queues }: Context): Promise<void> {
  const lease = { runId: NOBODY, attempt: 1 };
  const priority = 'normal';
  await insertTicket(
    db,
    { project: NOBODY, title: '', body: '', priority, base: 'remote', backlog: false },
    { id: NOBODY, name: NOBODY, role: 'member' },
    null,
  );
  await readDemand(db, [], new Set());
  await createRuns(db, []);
  await markStarted(db, NOBODY, lease);

  await queues.ensureJob(NOBODY, lease);
  const queue = queues.lend(NOBODY);
  try {
    const token = randomUUID();
    const [job] = (await queue.operations.moveToActive({ token })) as unknown[];
    if (job) await queue.operations.moveToCompleted({ jobId: jobIdOf(lease), token });
  } finally {
    await queue.close();
  }
}
