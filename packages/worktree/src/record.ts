import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { commitIdSchema, layerMethodSchema } from '@slipway/contract/work';
import { ifExists, writePrivateFile } from '@slipway/system/files';
import { z } from 'zod';
import { partsOf, type ProjectFolders } from './layout.ts';

const attachedLayerSchema = z.object({ id: z.string().regex(/^[\w-]+$/), method: layerMethodSchema });
export type AttachedLayer = z.infer<typeof attachedLayerSchema>;

export const setupStampSchema = z.object({
  /** A digest of the command, its variables, the toolchains and the platform. */
  recipe: z.string(),
  commit: commitIdSchema,
  /** The tracked files that the command was seen to read. */
  read: z.array(z.string()),
});
/** What a setup's output was made from. */
export type SetupStamp = z.infer<typeof setupStampSchema>;

export const answeredSchema = z.object({ runId: z.string(), task: z.string(), answer: z.string().nullable() });

/** `agent` is its kind, and `costUsd` the agent's own running total. */
export const conversationSchema = z.object({
  id: z.string().max(200),
  agent: z.string().max(40).default('claude-code'),
  costUsd: z.number().min(0),
});

const recordSchema = z.object({
  version: z.literal(1),
  key: z.string(),
  branch: z.string(),
  /** Set while the ticket's target is a campaign's branch. */
  campaignBranch: z.string().optional(),
  /** The commit of the target that the work started from. */
  base: commitIdSchema,
  /** The commit that was first checked out. It is `base`, unless the branch or a local HEAD had more. */
  start: commitIdSchema,
  /** The last commit that is known to be whole in the clone: the start, or the last one handed off. */
  head: commitIdSchema,
  /** The tip of the remote's branch when it was last pushed to or merged in. */
  remoteHead: commitIdSchema.nullable(),
  /** A person's rewrite of the remote's branch, and the run that asked about it. */
  rewrite: z.object({ from: commitIdSchema, to: commitIdSchema, askedIn: z.string() }).optional(),
  /** The last commit that the runner signed here. What it reaches keeps its id. */
  signedHead: commitIdSchema.optional(),
  layer: attachedLayerSchema.nullable(),
  setup: setupStampSchema.nullable(),
  /** The files copied from the primary checkout. */
  included: z.array(z.string()),
  /** Lets the agent's next run resume. */
  conversation: conversationSchema.nullable(),
  /** Set once a run's agent has answered, so that a restart does not do its work twice. */
  answered: answeredSchema.nullable(),
  /** Marks the checkpoints that are taken from this worktree. It is set with the first. */
  origin: z.string().optional(),
  /** The last checkpoint of another worktree that was unpacked here. */
  resumedFrom: z.string().optional(),
  /** The agent has asked for the worktree to be removed. */
  removalRequested: z.boolean(),
});
/** What the runner knows about a worktree. It lies beside the tree, where no sandbox sees it. */
export type WorktreeRecord = z.infer<typeof recordSchema>;

export async function readRecord(folder: string): Promise<WorktreeRecord> {
  const file = partsOf(folder).record;
  try {
    return recordSchema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch (cause) {
    throw new SlipwayError(
      {
        code: 'unreadable-worktree',
        message: `${file} is damaged, or was written by a newer Slipway.`,
        nextStep: `Upgrade Slipway, or move ${folder} aside so that the ticket starts afresh. Its files are untouched.`,
      },
      { cause },
    );
  }
}

export const writeRecord = (folder: string, record: WorktreeRecord, options?: { flush: boolean }): Promise<void> =>
  writePrivateFile(partsOf(folder).record, JSON.stringify(record), options);

export interface WorktreePlace {
  key: string;
  slot: number;
  folder: string;
}

export const placeOf = ({ tickets }: ProjectFolders, slot: number, key: string): WorktreePlace => ({
  key,
  slot,
  folder: path.join(tickets, `slot-${slot}`, key),
});

export async function listSlots({ tickets }: ProjectFolders): Promise<number[]> {
  const names = (await ifExists(readdir(tickets))) ?? [];
  return names.filter((name) => /^slot-[1-9]\d*$/.test(name)).map((name) => Number(name.slice('slot-'.length)));
}

export async function listPlaces(folders: ProjectFolders): Promise<WorktreePlace[]> {
  const places = (await listSlots(folders)).map(async (slot) => {
    const keys = (await ifExists(readdir(placeOf(folders, slot, '').folder))) ?? [];
    return keys.map((key) => placeOf(folders, slot, key));
  });
  return (await Promise.all(places)).flat();
}
