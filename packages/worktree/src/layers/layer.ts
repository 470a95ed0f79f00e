import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { ifExists } from '@slipway/system/files';
import { z } from 'zod';
import type { ProjectFolders } from '../layout.ts';
import { setupStampSchema } from '../record.ts';

const layerSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  stamp: setupStampSchema,
  /** Output that the repository does not ignore. It is kept out of commits all the same. */
  unignored: z.array(z.string()),
  /** Whether there is anything in `nested`. */
  hasNested: z.boolean(),
  bytes: z.number(),
  createdAt: z.number(),
});
/** The output of a project's setup, built once and shared copy-on-write. It never changes. */
export type Layer = z.infer<typeof layerSchema>;

export function layerParts(folder: string) {
  return {
    tree: path.join(folder, 'tree'),
    /** Small output beneath tracked folders. It is always copied, since an overlay cannot rename such a folder. */
    nested: path.join(folder, 'nested'),
    home: path.join(folder, 'home'),
    record: path.join(folder, 'layer.json'),
  };
}

export const layerFolder = ({ layers }: ProjectFolders, id: string): string => path.join(layers, id);

/** Newest first. A folder that is not a layer is left alone. */
export async function readLayers(folders: ProjectFolders): Promise<Layer[]> {
  const read = async (id: string): Promise<Layer> =>
    layerSchema.parse(JSON.parse(await readFile(layerParts(layerFolder(folders, id)).record, 'utf8')));
  const results = await Promise.allSettled(((await ifExists(readdir(folders.layers))) ?? []).map(read));
  return results
    .flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))
    .sort((a, b) => b.createdAt - a.createdAt);
}
