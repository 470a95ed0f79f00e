import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { PIECE_BYTES } from '@slipway/contract/checkpoint-protocol';
import { hasCode, messageOf } from '@slipway/contract/errors';
import type { Lease } from '@slipway/contract/runner-protocol';
import { manifestSchema } from '@slipway/worktree/checkpoint/manifest';
import { unusableCheckpoint } from '@slipway/worktree/checkpoint/restore';
import { answeredSchema } from '@slipway/worktree/record';
import { z } from 'zod';
import type { CallServer } from '../connection/link.ts';

const runManifestSchema = manifestSchema.extend({
  /** The run that sent it: what it had spent, and its agent's answer if the files are those that it answered with. */
  run: z.object({
    id: z.string(),
    costUsd: z.number().min(0),
    answered: answeredSchema.nullable(),
  }),
});
export type RunManifest = z.infer<typeof runManifestSchema>;

/** One piece is in memory at a time. Returns once the server has replaced the ticket's checkpoint. */
export async function upload(
  call: CallServer,
  lease: Lease,
  { origin, manifest, pack }: { origin: string; manifest: RunManifest; pack: string },
): Promise<void> {
  const checkpoint = { ...lease, id: randomUUID() };
  await call('beginCheckpoint', { ...checkpoint, origin });
  let pieces = 0;
  for await (const piece of createReadStream(pack, { highWaterMark: PIECE_BYTES }) as AsyncIterable<Buffer>) {
    await call('writeCheckpointPiece', { ...checkpoint, index: pieces++, piece: piece.toString('base64') });
  }
  await call('finishCheckpoint', { ...checkpoint, pieces, manifest: JSON.stringify(manifest) });
}

function blameCheckpoint(error: unknown): never {
  throw hasCode(error, 'secret-unreadable') ? unusableCheckpoint(messageOf(error)) : error;
}

function parseManifest(text: string): RunManifest {
  try {
    return runManifestSchema.parse(JSON.parse(text));
  } catch {
    throw unusableCheckpoint('it is damaged, or was made by a newer Slipway.');
  }
}

export async function download(
  call: CallServer,
  lease: Lease,
  id: string,
): Promise<{ manifest: RunManifest; pack: AsyncIterable<Buffer> }> {
  const { pieces, manifest } = await call('readCheckpoint', { ...lease, id }).catch(blameCheckpoint);
  async function* pack(): AsyncGenerator<Buffer> {
    for (let index = 0; index < pieces; index++) {
      yield Buffer.from(await call('readCheckpointPiece', { ...lease, id, index }).catch(blameCheckpoint), 'base64');
    }
  }
  return { manifest: parseManifest(manifest), pack: pack() };
}
