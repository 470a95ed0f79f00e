import { rm } from 'node:fs/promises';
import path from 'node:path';
import { holdSchema } from '@slipway/contract/retention';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { z } from 'zod';

// Both files lie beside the record, where no sandbox sees them.
const holdFile = (folder: string): string => path.join(folder, 'hold.json');
const notesFile = (folder: string): string => path.join(folder, 'notes.json');

async function readJson<Value>(file: string, schema: z.ZodType<Value>, ifDamaged: Value): Promise<Value | undefined> {
  try {
    const text = await readTextIfExists(file);
    return text === undefined ? undefined : schema.parse(JSON.parse(text));
  } catch {
    return ifDamaged;
  }
}

const personsHoldSchema = z.object({ by: z.string(), reason: z.string() });
export type PersonsHold = z.infer<typeof personsHoldSchema>;

export async function readPersonsHold(folder: string): Promise<PersonsHold | null> {
  const damaged = { by: 'someone', reason: `${holdFile(folder)} cannot be read.` };
  return (await readJson(holdFile(folder), personsHoldSchema, damaged)) ?? null;
}

export const writePersonsHold = (folder: string, hold: PersonsHold | null): Promise<void> =>
  hold ? writePrivateFile(holdFile(folder), JSON.stringify(hold)) : rm(holdFile(folder), { force: true });

const notesSchema = z.object({
  usedAt: z.number().optional(),
  bytes: z.number().optional(),
  /** `at` is when it began, and `remoteTip` where the remote's branch then was. */
  inspection: z.object({ at: z.number(), holds: z.array(holdSchema), remoteTip: z.string().optional() }).optional(),
  /** The commit of a rescue branch, and the worktree's own, of which that may be a signed or reworded copy. */
  rescue: z.object({ pushed: z.string(), original: z.string() }).optional(),
  /** Its dependency folders have been dropped. */
  isSlim: z.boolean().optional(),
});
/** What has been found out about a worktree since it was last used. By itself it never proves a removal. */
export type Notes = z.infer<typeof notesSchema>;

export const readNotes = async (folder: string): Promise<Notes> =>
  (await readJson(notesFile(folder), notesSchema, {})) ?? {};

/** Notes can be made again, so a full disk must not stop the removal that would relieve it. */
export const writeNotes = (folder: string, notes: Notes): Promise<void> =>
  writePrivateFile(notesFile(folder), JSON.stringify(notes), { flush: false }).catch(() =>
    rm(notesFile(folder), { force: true }),
  );

export const addNotes = async (folder: string, notes: Notes): Promise<void> =>
  writeNotes(folder, { ...(await readNotes(folder)), ...notes });
