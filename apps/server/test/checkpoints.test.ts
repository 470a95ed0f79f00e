import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { expireCheckpoints } from '../src/checkpoints/expire.ts';
import { connectRunner, outcomes, startTestServer, withStore } from './harness.ts';

const CONTENT = 'what the agent wrote';

test('a checkpoint is fenced, replaced only once whole, stored sealed, and expires', async () => {
  const server = await startTestServer();
  const runner = await connectRunner(server);
  const { call } = runner;
  await server.api('POST /projects', { body: { source: '/remotes/shop.git', name: 'shop' } });
  const key = await server.file('shop');
  const first = await runner.claimNext();
  expect(first.checkpoint).toBeNull();

  const origin = randomUUID();
  async function begin(lease) {
    const checkpoint = { ...lease, id: randomUUID() };
    await call('beginCheckpoint', { ...checkpoint, origin });
    await call('writeCheckpointPiece', { ...checkpoint, index: 0, piece: btoa(CONTENT) });
    return checkpoint;
  }
  const finish = (checkpoint, pieces = 1) => call('finishCheckpoint', { ...checkpoint, pieces, manifest: CONTENT });
  await finish(await begin(first.lease));
  const whole = await begin(first.lease);
  await finish(whole);
  // As after a lost reply.
  await finish(whole);
  const partial = await begin(first.lease);
  await expect(finish(partial, 2)).rejects.toMatchObject({ code: 'checkpoint-missing' });
  await expect(begin({ ...first.lease, attempt: 2 })).rejects.toMatchObject({ code: 'lease-lost' });
  await first.finish(outcomes.failed());
  await expect(finish(partial)).rejects.toMatchObject({ code: 'lease-lost' });

  await server.file('shop');
  const other = await runner.claimNext();
  const stolen = { ...other.lease, id: whole.id, index: 0 };
  await expect(call('readCheckpointPiece', stolen)).rejects.toMatchObject({ code: 'checkpoint-missing' });

  await server.act(key, 'retry', {});
  const second = await runner.claimNext();
  const mine = { ...second.lease, id: whole.id };
  expect(second.checkpoint).toEqual({ id: whole.id, origin });
  expect(await call('readCheckpoint', mine)).toEqual({ pieces: 1, manifest: CONTENT });
  expect(await call('readCheckpointPiece', { ...mine, index: 0 })).toBe(btoa(CONTENT));
  await server.act(key, 'cancel', {});
  await second.finish(outcomes.cancelled);
  await runner.close();
  await server.close();

  await withStore(server.home, async (store) => {
    const { db } = store;
    await expireCheckpoints(store);
    const stored = await db.checkpoint.findMany({ include: { content: true } });
    expect(stored.map(({ id }) => id)).toEqual([whole.id]);
    for (const bytes of [stored[0]!.sealedManifest!, stored[0]!.content[0]!.sealed])
      expect(Buffer.from(bytes).includes(CONTENT)).toBe(false);
    await expireCheckpoints(store, Date.now() + 31 * 86_400_000);
    expect(await db.checkpointPiece.count()).toBe(0);
  });
});
