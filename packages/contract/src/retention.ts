import { z } from 'zod';
import { SlipwayError } from './errors.ts';
import { commitIdSchema } from './work.ts';

export const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS };

/** How long a removal can be undone. */
export const UNDO_MS = 30 * DAY_MS;

export const durationSchema = z.string().regex(/^\d{1,9}[smhdw]$/, 'Expected a duration such as 0s, 12h or 3d');
/** People write 999999999d for never, which no date can hold. */
const LONGEST_MS = 1000 * 365 * DAY_MS;

export const durationMs = (duration: string): number =>
  Math.min(Number.parseInt(duration, 10) * (UNIT_MS[duration.slice(-1)] ?? 0), LONGEST_MS);

export const holdKindSchema = z.enum([
  'in-use',
  'process',
  'person',
  'open-ticket',
  'changed-files',
  'untracked-files',
  'unpushed-commits',
  'stashes',
  'unfinished-operation',
  'nested-repository',
  'lfs-objects',
  'unverified',
]);
export type HoldKind = z.infer<typeof holdKindSchema>;

/** A stated reason why a worktree may not be removed. */
export const holdSchema = z.object({ kind: holdKindSchema, detail: z.string() });
export type Hold = z.infer<typeof holdSchema>;

export const OPEN_TICKET_HOLD: Hold = { kind: 'open-ticket', detail: 'The ticket has not ended.' };

const time = z.iso.datetime();

export const worktreeReportSchema = z.object({
  ticket: z.string(),
  project: z.string(),
  slot: z.int(),
  /** Of the tree. */
  path: z.string(),
  /** Without the layer, which it shares. */
  bytes: z.number(),
  holds: z.array(holdSchema),
  createdAt: time,
  usedAt: time,
  /** When its work was last looked at. Null if it has been used since, and so may hold more than `holds` says. */
  inspectedAt: time.nullable(),
  /** When retention passes. Null while the ticket is open. */
  dueAt: time.nullable(),
});
export type WorktreeReport = z.infer<typeof worktreeReportSchema>;

export const archiveReportSchema = z.object({
  id: z.string(),
  ticket: z.string(),
  project: z.string(),
  path: z.string(),
  bytes: z.number(),
  removedAt: time,
  expiresAt: time,
  /** A person's name, or `sweep`. */
  removedBy: z.string(),
  /** The holds that a person overrode. */
  discarded: z.array(holdSchema),
});
export type ArchiveReport = z.infer<typeof archiveReportSchema>;

/** A list is cut at 1,000 entries. `count` is always whole. */
const namesSchema = z.object({ count: z.int(), names: z.array(z.string()) });

/** All that exists only in a worktree. */
export const lossSchema = z.object({
  holds: z.array(holdSchema),
  changed: namesSchema,
  untracked: namesSchema,
  branches: z.array(z.object({ name: z.string(), tip: z.string(), count: z.int(), subjects: z.array(z.string()) })),
  stashes: z.array(z.string()),
  /** Discarding takes this, and is refused if the worktree no longer matches it. */
  fingerprint: z.string(),
});
export type Loss = z.infer<typeof lossSchema>;

export const sweepReportSchema = z.object({
  trigger: z.enum(['schedule', 'request', 'disk', 'agent']),
  dryRun: z.boolean(),
  startedAt: time,
  ms: z.number(),
  /** In a dry run, what would go. */
  removed: z.array(z.object({ ticket: z.string(), bytes: z.number() })),
  /** With no holds, a worktree only waits for `dueAt`. */
  kept: z.array(z.object({ ticket: z.string(), holds: z.array(holdSchema), dueAt: time.nullable() })),
  /** Paths that Slipway did not make, and so left alone. */
  unmanaged: z.array(z.string()),
  /** What failed besides a worktree's removal. */
  warnings: z.array(z.string()),
  bytesFreed: z.number(),
});
export type SweepReport = z.infer<typeof sweepReportSchema>;

export const diskUseSchema = z.object({
  worktrees: z.number(),
  archives: z.number(),
  layers: z.number(),
  clones: z.number(),
  /** Spares, and whatever else is being made or removed. */
  spares: z.number(),
  /** On the whole file system. */
  free: z.number(),
});
export type DiskUse = z.infer<typeof diskUseSchema>;

export const storageReportSchema = z.object({
  use: diskUseSchema,
  budgetBytes: z.number().nullable(),
  minFreeBytes: z.number(),
  nextSweepAt: time,
  unmanaged: z.array(z.string()),
});
export type StorageReport = z.infer<typeof storageReportSchema>;

export const rescueSchema = z.object({ branch: z.string(), commit: commitIdSchema });

/** `patch` is in base64, since a file need not be UTF-8. The first is the work as it lies in the tree. */
export const patchesSchema = z.array(z.object({ name: z.string(), base: commitIdSchema, patch: z.string() }));
export type Patches = z.infer<typeof patchesSchema>;

export const ticketStandingSchema = z.object({
  key: z.string(),
  /** In milliseconds since the epoch. Null while the ticket is open. */
  endedAt: z.number().nullable(),
  /** The commit last pushed. */
  head: commitIdSchema.nullable(),
  /** `mergedHead` is the code host's word on which commit it merged. */
  pull: z.object({ number: z.int(), mergedHead: commitIdSchema.nullable() }).nullable(),
});
/** What retention needs to know of a ticket. */
export type TicketStanding = z.infer<typeof ticketStandingSchema>;

export const noWorktree = (key: string): SlipwayError =>
  new SlipwayError({
    code: 'no-worktree',
    message: `${key} has no worktree.`,
    nextStep: 'See `slipway worktree list`, and `slipway worktree list --removed` for those that can be restored.',
  });

export const noArchive = (key: string): SlipwayError =>
  new SlipwayError({
    code: 'no-archive',
    message: `${key} has no such removed worktree. One can be restored for 30 days.`,
    nextStep: 'See `slipway worktree list --removed`.',
  });
