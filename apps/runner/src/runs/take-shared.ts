import { unlessAborted } from '@slipway/system/tasks';
import { createDraft } from '@slipway/worktree/create';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { readRecord, writeRecord, type SetupStamp } from '@slipway/worktree/record';
import { readPersonsHold } from '@slipway/worktree/retention/notes';
import { listIgnoredIfClean, moveIgnored, readHolder, writeHolder } from '@slipway/worktree/shared-worktree';
import type { RunContext } from './run-context.ts';

/** No ticket has such a key. */
const SHARED_LOCK = '/shared';

export interface TakenWorktree {
  draft: ActiveWorktree;
  setup: SetupStamp | null;
}

/** A draft with the holder's ignored files, or why there is none. The holder is changed only once it is certain. */
async function takeFrom(context: RunContext, key: string, folder: string): Promise<TakenWorktree | string> {
  const { project, signal } = context;
  const { worktrees } = project;
  if (worktrees.isInUse(key) || !(await unlessAborted(context.link.call('hasEnded', { key }), signal)))
    return `${key} is still open`;
  const holder = await worktrees.acquire(key).catch(() => undefined);
  if (!holder) return `the worktree of ${key} cannot be opened`;
  const ignored = await listIgnoredIfClean(holder.active, signal).finally(() => worktrees.release(holder));
  if (!ignored) return `${key} left uncommitted changes or a merge in it`;

  return worktrees.locked(key, async () => {
    if (worktrees.isInUse(key) || !(await worktrees.find(key))) return `${key} is using it`;
    if (await readPersonsHold(folder)) return `a person holds the worktree of ${key}`;
    const record = await readRecord(folder);
    const layer = (await project.layers.list()).find(({ id }) => id === record.layer?.id);
    await writeRecord(folder, { ...record, setup: null });
    const names = ignored.filter((name) => !record.included.includes(name));
    const draft = await createDraft(project.surroundings, {
      author: await project.author(),
      layer: layer && record.layer ? { layer, method: record.layer.method } : null,
      inherit: (draftFolder) => moveIgnored(folder, names, draftFolder),
      signal,
    });
    // Without its layer, what setup wrote in its home is gone.
    return { draft, setup: record.layer && !layer ? null : record.setup };
  });
}

/** Makes a ticket's worktree from the shared one if that is clean and free, and otherwise leaves it as it is. */
export async function withSharedWorktree<Made>(
  context: RunContext,
  make: { fromShared: (taken: TakenWorktree) => Promise<Made>; own: () => Promise<Made> },
): Promise<Made> {
  const { project, assignment, transcript } = context;
  const { worktrees, clone } = project;
  const findHolder = async () => {
    const key = await readHolder(clone.folders);
    return key ? worktrees.find(key) : undefined;
  };

  const shared = await worktrees.locked(SHARED_LOCK, async () => {
    const holder = await findHolder();
    const taken = holder && (await takeFrom(context, holder.key, holder.folder));
    if (typeof taken === 'string')
      transcript.notice('info', `The shared worktree is not free, since ${taken}. This ticket gets its own.`);
    if (typeof taken !== 'object') return undefined;
    const made = await make.fromShared(taken);
    await writeHolder(clone.folders, assignment.ticket.key);
    return made;
  });
  if (shared) return shared;

  const own = await make.own();
  await worktrees.locked(SHARED_LOCK, async () => {
    if (!(await findHolder())) await writeHolder(clone.folders, assignment.ticket.key);
  });
  return own;
}
