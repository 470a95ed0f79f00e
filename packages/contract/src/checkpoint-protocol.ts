import { z } from 'zod';
import { limits, MEBIBYTE } from './limits.ts';
import { safeName } from './names.ts';
import type { Operations } from './rpc.ts';

export const PIECE_BYTES = MEBIBYTE;
const MOST_PIECES = limits.checkpointBytes / PIECE_BYTES;
const MANIFEST_CHARACTERS = 8 * MEBIBYTE;

/** `origin` names the worktree that it was taken from. */
export const checkpointSchema = z.object({ id: z.uuid(), origin: z.uuid() });

const lease = z.object({ runId: safeName, attempt: z.int().positive() });
const inCheckpoint = lease.extend({ id: z.uuid() });
const index = z.int().min(0).lt(MOST_PIECES);
const piece = z.base64().max(Math.ceil(PIECE_BYTES / 3) * 4);

/** What a runner calls. Each fails with `lease-lost` unless the lease is held. The server reads none of the content. */
export const checkpointServerOperations = {
  /** Gives up any other upload for the ticket. */
  beginCheckpoint: { input: lease.extend(checkpointSchema.shape), output: z.void() },
  writeCheckpointPiece: { input: inCheckpoint.extend({ index, piece }), output: z.void() },
  /** Replaces the ticket's checkpoint, if all the pieces are there. */
  finishCheckpoint: {
    input: inCheckpoint.extend({
      pieces: z.int().min(1).max(MOST_PIECES),
      manifest: z.string().max(MANIFEST_CHARACTERS),
    }),
    output: z.void(),
  },
  readCheckpoint: { input: inCheckpoint, output: z.object({ pieces: z.int(), manifest: z.string() }) },
  readCheckpointPiece: { input: inCheckpoint.extend({ index }), output: piece },
  dropCheckpoint: { input: lease, output: z.void() },
} satisfies Operations;
