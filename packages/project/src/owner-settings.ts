import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { decode } from '@slipway/contract/decode';
import { SlipwayError } from '@slipway/contract/errors';
import { labelSchema } from '@slipway/contract/offer';
import { hostPatternSchema, listOf } from '@slipway/contract/settings';
import { parseSettingsFile } from '@slipway/contract/settings-file';
import { layerMethodSchema } from '@slipway/contract/work';
import { ifExists } from '@slipway/system/files';
import { z } from 'zod';

const pathSchema = z
  .string()
  .transform((text) => text.replace(/^~(?=\/)/, homedir()))
  .refine((text) => path.isAbsolute(text), 'Expected a path that starts with / or ~/');

const ownerSettingsSchema = z.strictObject({
  /** By name. Left out, it takes all. */
  projects: listOf(z.string().min(1)).optional(),
  /** Whose tickets it takes. A list of names includes the owner. The default depends on how the agent signs in. */
  people: z
    .union(
      [
        z
          .string()
          .toLowerCase()
          .pipe(z.enum(['everyone', 'owner'])),
        listOf(z.string().min(1).toLowerCase()),
      ],
      'Expected everyone, owner or a list of names',
    )
    .optional(),
  labels: listOf(labelSchema).default([]),
  /** `--slots` overrides it. */
  slots: z.int().min(0).max(256).optional(),
  /** Shown read-only in every sandbox. */
  mounts: listOf(pathSchema).default([]),
  /** Skills or folders of skills, and files of instructions. */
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
  /** For projects that require signed commits. What is left out comes from the owner's git configuration. */
  signing: z
    .strictObject({
      key: z.string().trim().min(1),
      format: z.enum(['ssh', 'openpgp']),
      name: z.string().trim().min(1),
      email: z.string().trim().min(1),
    })
    .partial()
    .optional(),
  layerMethods: listOf(layerMethodSchema).default([...layerMethodSchema.options]),
  /** For each project in use. The default is one for each slot. */
  spares: z.int().min(0).max(64).optional(),
  disk: z
    .strictObject({ budgetGb: z.number().positive().optional(), minFreeGb: z.number().min(0).default(1) })
    .prefault({}),
  /** How often a run's work is sent to the server, if it has changed. */
  checkpointSeconds: z.number().min(0.1).max(86_400).default(120),
  gitSeconds: z.number().positive().default(120),
});

/** `runner.yml`: the owner of a machine has the last word on what runs there, and what its sandboxes see and reach. */
export type OwnerSettings = z.infer<typeof ownerSettingsSchema>;

export async function readOwnerSettings(home: string): Promise<OwnerSettings> {
  const file = path.join(home, 'runner.yml');
  const settings = parseSettingsFile(file, (await ifExists(readFile(file).then(decode))) ?? '', ownerSettingsSchema);
  const invalid = (given: string, cause: string): SlipwayError =>
    new SlipwayError({
      code: 'invalid-settings',
      message: `${file} names ${given}, which ${cause}.`,
      nextStep: 'Correct or remove that entry.',
    });
  const resolve = async (given: string): Promise<string> => {
    const real = await ifExists(realpath(given));
    if (!real) throw invalid(given, 'does not exist');
    return real;
  };
  await Promise.all([...settings.mounts, ...settings.skills, ...settings.instructions].map(resolve));
  for (const [name, checkout] of Object.entries(settings.checkouts)) settings.checkouts[name] = await resolve(checkout);
  for (const given of settings.instructions) if (!(await stat(given)).isFile()) throw invalid(given, 'is not a file');

  const skills = new Map<string, string>();
  for (const given of settings.skills) {
    const found = await skillsAt(given);
    if (found.length === 0) throw invalid(given, `holds no ${SKILL_FILE}`);
    for (const skill of found) {
      const name = path.basename(skill);
      if ((skills.get(name) ?? skill) !== skill) throw invalid(given, `holds a second skill called ${name}`);
      skills.set(name, skill);
    }
  }
  return { ...settings, skills: [...skills.values()] };
}

const SKILL_FILE = 'SKILL.md';

/** People name a skill's folder, its file, or the folder of all their skills. */
async function skillsAt(given: string): Promise<string[]> {
  const isSkill = (folder: string): boolean => existsSync(path.join(folder, SKILL_FILE));
  const folder = path.resolve(path.basename(given) === SKILL_FILE ? path.dirname(given) : given);
  if (isSkill(folder)) return [folder];
  const names = (await stat(folder)).isDirectory() ? await readdir(folder) : [];
  return names.map((name) => path.join(folder, name)).filter(isSkill);
}
