import type { checkpointServerOperations } from '@slipway/contract/checkpoint-protocol';
import { SlipwayError } from '@slipway/contract/errors';
import type { Handlers } from '@slipway/contract/rpc';
import type { Lease } from '@slipway/contract/runner-protocol';
import type { Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { lockTicket } from '../tickets/change.ts';

const leaseLost = (): SlipwayError =>
  new SlipwayError({
    code: 'lease-lost',
    message: "This run is no longer the live one of its ticket, so it may not touch the ticket's checkpoint.",
    nextStep: 'Its work stays in the worktree.',
  });

const missing = (): SlipwayError =>
  new SlipwayError({
    code: 'checkpoint-missing',
    message: 'The server does not have all of that checkpoint.',
    nextStep: 'Try again.',
  });

/** Each part is sealed with its place, so that none can stand in for another. */
const placeOf = (id: string, part: number | 'manifest'): string => `checkpoint ${id} ${part}`;

export function checkpointOperations(
  { db, vault }: Context,
  runnerId: string,
): Handlers<typeof checkpointServerOperations> {
  /** Under the ticket's lock, so that the ticket cannot move between the check and the write. */
  function fenced<Result>(
    { runId: id, attempt }: Lease,
    work: (tx: Transaction, ticketId: number) => Promise<Result>,
  ): Promise<Result> {
    const where = { id, attempt, runnerId, state: 'running' } as const;
    return db.$transaction(async (tx) => {
      const run = await tx.run.findFirst({ where, select: { ticketId: true } });
      if (run) await lockTicket(tx, run.ticketId);
      if (!run || (await tx.run.count({ where })) === 0) throw leaseLost();
      return work(tx, run.ticketId);
    });
  }
  const unseal = (sealed: Uint8Array, place: string): Buffer => vault.unsealBytes(sealed, 'a checkpoint', place);

  return {
    beginCheckpoint: ({ id, origin, ...lease }) =>
      fenced(lease, async (tx, ticketId) => {
        await tx.checkpoint.deleteMany({ where: { ticketId, isWhole: false, id: { not: id } } });
        await tx.checkpoint.createMany({ data: { id, origin, ticketId, runnerId }, skipDuplicates: true });
      }),

    writeCheckpointPiece({ id, index, piece, ...lease }) {
      const sealed = vault.sealBytes(Buffer.from(piece, 'base64'), placeOf(id, index));
      return fenced(lease, async (tx, ticketId) => {
        if ((await tx.checkpoint.count({ where: { id, ticketId, isWhole: false } })) === 0) throw missing();
        await tx.checkpointPiece.createMany({ data: { checkpointId: id, index, sealed }, skipDuplicates: true });
      });
    },

    finishCheckpoint: ({ id, pieces, manifest, ...lease }) =>
      fenced(lease, async (tx, ticketId) => {
        const where = { checkpointId: id, checkpoint: { ticketId }, index: { lt: pieces } };
        if ((await tx.checkpointPiece.count({ where })) !== pieces) throw missing();
        await tx.checkpoint.deleteMany({ where: { ticketId, isWhole: true, id: { not: id } } });
        const sealedManifest = vault.sealBytes(Buffer.from(manifest), placeOf(id, 'manifest'));
        await tx.checkpoint.updateMany({
          where: { id, isWhole: false },
          data: { isWhole: true, pieces, sealedManifest },
        });
      }),

    readCheckpoint: ({ id, ...lease }) =>
      fenced(lease, async (tx, ticketId) => {
        const { pieces = 0, sealedManifest } = (await tx.checkpoint.findFirst({ where: { id, ticketId } })) ?? {};
        if (!sealedManifest) throw missing();
        return { pieces, manifest: unseal(sealedManifest, placeOf(id, 'manifest')).toString() };
      }),

    readCheckpointPiece: ({ id, index, ...lease }) =>
      fenced(lease, async (tx, ticketId) => {
        const where = { checkpointId: id, index, checkpoint: { ticketId, isWhole: true } };
        const piece = await tx.checkpointPiece.findFirst({ where });
        if (!piece) throw missing();
        return unseal(piece.sealed, placeOf(id, index)).toString('base64');
      }),

    dropCheckpoint: (lease) =>
      fenced(lease, async (tx, ticketId) => {
        await tx.checkpoint.deleteMany({ where: { ticketId } });
      }),
  };
}
