import { z } from 'zod';
import { limits } from './limits.ts';

/** `dropped`: declined, cancelled or deleted, so it will not merge unless a person acts. */
export const blockerStatusSchema = z.enum(['open', 'done', 'dropped']);
export type BlockerStatus = z.infer<typeof blockerStatusSchema>;

export const blockerSchema = z.object({
  /** A ticket's key, or the tracker's key for something that is not a ticket here. */
  key: z.string(),
  title: z.string(),
  status: blockerStatusSchema,
  /** False if it exists only in a tracker, or was deleted. */
  isTicket: z.boolean(),
  url: z.string().nullable(),
});
export type Blocker = z.infer<typeof blockerSchema>;

export const blockerKeysSchema = z.array(z.string().trim().min(1).max(64)).max(limits.blockersPerTicket);

export const campaignNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(60)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'Use letters, digits and single hyphens, as in new-checkout');

/** As people type it: `./src/api/`, `/src/api` and `src\api` are all `src/api`. */
const tidyPath = (path: string): string =>
  path
    .trim()
    .normalize()
    .split(/[\\/]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/') || '**';

/** A file, a folder, or a pattern with `*`, `?` and `**`, from the repository's root. */
const pathPatternSchema = z
  .string()
  .trim()
  .min(1)
  .max(limits.pathCharacters)
  .overwrite(tidyPath)
  .refine((path) => !path.split('/').includes('..'), "Give it from the repository's root, without `..`")
  .refine((path) => !/^!|\{.*,.*\}/.test(path), 'Only *, ? and ** have a meaning here, so list each path by itself');

export const pathPatternsSchema = z.array(pathPatternSchema).max(limits.pathsPerTicket);

/** Gives a long list of files as the folders that hold them. */
export function condensePaths(paths: readonly string[]): string[] {
  let condensed = [...paths];
  for (let depth = 8; condensed.length > limits.touchedPaths && depth >= 0; depth--) {
    condensed = [...new Set(paths.map((path) => tidyPath(path.split('/').slice(0, depth).join('/'))))];
  }
  return condensed;
}

export const conflictedFileSchema = z.object({
  path: z.string(),
  /** Git's word for it, such as `content`, `add/add` or `modify/delete`. */
  kind: z.string(),
  /** In this ticket's version of the file. Empty if the conflict is not one of lines. */
  lines: z.array(z.object({ from: z.int(), to: z.int() })),
});
export type ConflictedFile = z.infer<typeof conflictedFileSchema>;

export const conflictSchema = z.object({
  kind: z.enum(['target', 'ticket']),
  /** The target branch's name, or the other ticket's key. */
  with: z.string(),
  files: z.array(conflictedFileSchema),
  /** How many more files conflict than are listed. */
  moreFiles: z.int(),
});
export type Conflict = z.infer<typeof conflictSchema>;

/** What a ticket says of its place among the others. */
export const relationFields = {
  /** The campaign's name. */
  campaign: z.string().nullable(),
  blockers: z.array(blockerSchema),
  /** What a person declared that it will change. */
  paths: z.array(z.string()),
  /** What its plan names. */
  plannedPaths: z.array(z.string()),
  /** A person has let it run beside tickets with the same paths. */
  allowOverlap: z.boolean(),
  /** What the last trial merges found, the target first. */
  conflicts: z.array(conflictSchema),
};

export const newRelationFields = {
  campaign: campaignNameSchema.optional(),
  /** The keys of the tickets that must merge before it starts. */
  blockedBy: blockerKeysSchema.optional(),
  paths: pathPatternsSchema.optional(),
  allowOverlap: z.boolean().optional(),
};
