import { appendFile } from 'node:fs/promises';
import { ifExists } from '@slipway/system/files';
import { z } from 'zod';
import { attempt } from '../checkouts.ts';
import { guardFolders } from '../layout.ts';
import { chunksOf, forEachLine } from './lines.ts';

const openSchema = z.object({
  at: z.number(),
  repository: z.string(),
  tree: z.string(),
  method: z.enum(['reflink', 'overlay', 'copy', 'setup']).nullable(),
});
export type Open = z.infer<typeof openSchema>;

/** A line begins with its line break, so that one which was cut off spoils no other. */
export const recordOpen = (home: string, open: Open): Promise<void> =>
  appendFile(guardFolders(home).opens, `\n${JSON.stringify(open)}`);

export async function readOpens(home: string, onOpen: (open: Open) => void): Promise<void> {
  const read = (line: Buffer | undefined): void => {
    const open = attempt(() => openSchema.parse(JSON.parse(String(line))));
    if (open) onOpen(open);
  };
  await ifExists(forEachLine(chunksOf(guardFolders(home).opens), read));
}
