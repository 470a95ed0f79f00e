import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { hostPatternSchema, listOf } from '@slipway/contract/settings';
import { parseSettingsFile } from '@slipway/contract/settings-file';
import { layerMethodSchema } from '@slipway/contract/work';
import { ifExists, readTextIfExists } from '@slipway/system/files';
import { z } from 'zod';

const pathSchema = z
  .string()
  .transform((text) => text.replace(/^~(?=\/)/, homedir()))
  .refine((text) => path.isAbsolute(text), 'Expected a path that starts with / or ~/');

const ownerSettingsSchema = z.strictObject({
  /** Shown read-only in every sandbox. */
  mounts: listOf(pathSchema).default([]),
  /** Folders that each hold one skill, and files of instructions. */
  skills: listOf(pathSchema).default([]),
  instructions: listOf(pathSchema).default([]),
  network: z
    .strictObject({
      /** An entry with no wildcard may also be a private or loopback address. */
      allow: listOf(hostPatternSchema).default([]),
      deny: listOf(hostPatternSchema).default([]),
      /** Whether projects' own `network.allow` counts on this machine. */
      trustProjects: z.boolean().default(true),
    })
    .prefault({}),
  /** The owner's primary checkouts, by project name. */
  checkouts: z.record(z.string(), pathSchema).default({}),
  layerMethods: listOf(layerMethodSchema).default([...layerMethodSchema.options]),
  /** For each project in use. The default is one for each slot. */
  spares: z.int().min(0).max(64).optional(),
  gitSeconds: z.number().positive().default(120),
});

/** `runner.yml`: the owner of a machine has the last word on what its sandboxes see and reach. */
export type OwnerSettings = z.infer<typeof ownerSettingsSchema>;

export async function readOwnerSettings(home: string): Promise<OwnerSettings> {
  const file = path.join(home, 'runner.yml');
  const settings = parseSettingsFile(file, (await readTextIfExists(file)) ?? '', ownerSettingsSchema);
  const resolve = async (given: string): Promise<string> => {
    const real = await ifExists(realpath(given));
    if (real) return real;
    throw new SlipwayError({
      code: 'invalid-settings',
      message: `${file} names ${given}, which does not exist.`,
      nextStep: 'Correct or remove that entry.',
    });
  };
  await Promise.all([...settings.mounts, ...settings.skills, ...settings.instructions].map(resolve));
  for (const [name, checkout] of Object.entries(settings.checkouts)) settings.checkouts[name] = await resolve(checkout);
  return settings;
}
