import type { Ticket } from '@slipway/contract/api/tickets';
import type { SweepReport } from '@slipway/contract/retention';
import { git } from '@slipway/testkit/repositories';
import type { Slipway } from '@slipway/testkit/slipway';

export const LONG_MS = 60 * 60_000;

/** Squashes each branch and deletes it, which is the dearest merge to prove. */
export async function mergeTickets(slipway: Slipway, checkout: string, tickets: readonly Ticket[]): Promise<void> {
  await git(checkout, 'fetch', '--quiet', '--prune');
  for (const { key, branch } of tickets) {
    await git(checkout, 'merge', '--quiet', '--squash', `origin/${branch}`);
    await git(checkout, '-c', 'gc.auto=0', 'commit', '--quiet', '--message', key);
  }
  await git(checkout, 'push', '--quiet', 'origin', 'main', ...tickets.map(({ branch }) => `:${branch}`));
  for (const { key } of tickets) await slipway.waitFor(key, ({ state }) => state === 'merged', LONG_MS);
}

export async function sweepExactly(slipway: Slipway, expected: number): Promise<void> {
  // Through the CLI, since Node's own fetch gives up on a reply after five minutes.
  const { removed } = await slipway.json<SweepReport>('sweep', '--older-than', '0s');
  if (removed.length !== expected) throw new Error(`The sweep removed ${removed.length}, and not ${expected}.`);
}
