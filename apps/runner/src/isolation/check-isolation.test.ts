import { describeAsEachUser } from '@slipway/testkit/each-user';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, it } from 'vitest';
import { checkIsolation } from './check-isolation.ts';

describeAsEachUser(() => {
  it('finds that every attempt harms a git worktree, and none a ticket', async () => {
    const results = await checkIsolation(await temporaryFolder());
    expect(results).toHaveLength(10);
    expect(results).toEqual(results.map(({ name }) => ({ name, withWorktree: 'harm done', withSlipway: 'stopped' })));
  });
});
