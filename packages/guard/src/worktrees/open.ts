import { existsSync } from 'node:fs';
import { SlipwayError } from '@slipway/contract/errors';
import { finishDraft, freeBranchName, planStart } from '@slipway/project/new-worktree';
import type { Plan } from '@slipway/project/plan';
import { writePrivateFile } from '@slipway/system/files';
import { abandonDraft, createDraft } from '@slipway/worktree/create';
import { partsOf } from '@slipway/worktree/layout';
import { readRecord } from '@slipway/worktree/record';
import type { Worktree } from '@slipway/worktree/worktree';
import { readGuardRecord } from '../checkouts.ts';
import { guardRecordFile, SLOT, type GuardRecord } from '../layout.ts';
import { recordOpen } from '../report/opens.ts';
import { branchFor } from '../tripwire.ts';
import { fitForAPerson } from './for-a-person.ts';
import type { GuardProject } from './guard-project.ts';
import { fillInLinks, finishSetup } from './provision.ts';
import { holdsAbsolutePaths } from './real-paths.ts';

export interface OpenRequest {
  name: string;
  isNamed: boolean;
  base: 'remote' | 'local';
  forSandbox: boolean;
  /** False to do without dependencies, as when setup is broken. */
  withSetup: boolean;
}

export interface Opened {
  name: string;
  repository: string;
  /** Of the tree. */
  path: string;
  branch: string;
  isNew: boolean;
  method: GuardRecord['method'];
  isSandboxed: boolean;
}

export const writeGuardRecord = (folder: string, record: GuardRecord): Promise<void> =>
  writePrivateFile(guardRecordFile(folder), JSON.stringify(record), { flush: record.isSandboxed });

/** If that is lost, nothing says who has had the worktree. */
export const guardRecordOf = (primary: string, folder: string): GuardRecord =>
  readGuardRecord(folder) ?? {
    primary,
    method: null,
    isReady: false,
    isNamed: true,
    isSandboxed: true,
    hasRealPaths: false,
  };

const withNextStep = (error: unknown, codes: RegExp, nextStep: string): unknown =>
  error instanceof SlipwayError && codes.test(error.code)
    ? new SlipwayError({ code: error.code, message: error.message, nextStep }, { cause: error })
    : error;

async function planFor(project: GuardProject, { base, name }: OpenRequest): Promise<Plan> {
  if (!existsSync(`${project.clone.folders.clone}/FETCH_HEAD`)) await project.borrowFetched();
  if (base === 'local') return project.planEvenOffline();
  return project.plan(undefined, project.guard.signal).catch((error: unknown) => {
    const nextStep = `Make \`git fetch\` work without a prompt, or start from the checkout's HEAD with \`slipway guard open ${name} --base local\`.`;
    throw withNextStep(error, /^remote-/, nextStep);
  });
}

async function chooseLayer(project: GuardProject, plan: Plan, { name, forSandbox }: OpenRequest) {
  const { log, signal } = project.guard;
  project.allowsOverlay = forSandbox;
  const { choice } = await project.ensureLayer(plan, signal, log).catch((error: unknown) => {
    const nextStep = `Mend it, or set \`setup\` in .slipway.yml on ${plan.access.target}. To do without, run \`slipway guard open ${name} --no-setup\`.`;
    throw withNextStep(error, /^setup-failed$/, nextStep);
  });
  const isBound = choice && !forSandbox && (await holdsAbsolutePaths(project.clone.folders, choice.layer, signal));
  if (isBound)
    log({ type: 'notice', level: 'info', text: 'The layer holds absolute paths, so setup runs again here.' });
  else if (choice?.method === 'copy') {
    const nextStep = 'On XFS, btrfs or APFS they are shared instead.';
    log({ type: 'notice', level: 'info', text: 'Dependencies are copied, which costs time and disk.', nextStep });
  }
  return { choice, isBound };
}

async function create(project: GuardProject, plan: Plan, request: OpenRequest): Promise<Worktree> {
  const { name, isNamed, base, forSandbox, withSetup } = request;
  const { primary, guard } = project;
  const { signal } = guard;
  const branch = freeBranchName(branchFor(name), plan.refs.branches.keys(), plan.access.target);
  const order = { project, key: name, slot: SLOT, branch, base, needsDoor: false, signal };
  const [planned, author] = await Promise.all([planStart(order, plan), project.author()]);
  if (planned.remoteHead)
    guard.log({ type: 'notice', level: 'info', text: `The remote has ${branch}, so the worktree starts from that.` });
  const { choice = null, isBound = false } = withSetup ? await chooseLayer(project, plan, request) : {};

  const draft = await createDraft(project.surroundings, {
    author,
    // Setup that runs again gets the layer's caches, and none of its output.
    layer: choice && { ...choice, isUrgent: true, needsHome: forSandbox || Boolean(isBound) },
    inherit: isBound ? async () => {} : undefined,
    signal,
  });
  const method = isBound ? ('setup' as const) : (choice?.method ?? null);
  const record = { primary, method, isReady: false, isNamed, isSandboxed: forSandbox, hasRealPaths: !forSandbox };
  await Promise.all([fitForAPerson(project, draft.folder, name), writeGuardRecord(draft.folder, record)]).catch(
    (error: unknown) => abandonDraft(draft, error, signal),
  );
  const setup = choice && !isBound ? { ...choice.layer.stamp, commit: plan.projectTarget } : null;
  const worktree = await finishDraft(order, plan, planned, { draft, setup });
  const { tree } = partsOf(draft.folder);
  await recordOpen(guard.home, { at: Date.now(), repository: primary, tree, method }).catch(() => {});
  return worktree;
}

export async function acquire(project: GuardProject, name: string): Promise<Worktree> {
  const worktree = await project.worktrees.acquire(name);
  if (worktree) return worktree;
  throw new SlipwayError({
    code: 'no-worktree',
    message: `${name} has just been removed.`,
    nextStep: 'Open it again.',
  });
}

export function refuseIfInUse(project: GuardProject, name: string): void {
  if (!project.worktrees.isInUse(name)) return;
  throw new SlipwayError({
    code: 'worktree-in-use',
    message: `An agent is at work in the worktree ${name}.`,
    nextStep: 'Wait until it has ended, or open a worktree with another name.',
  });
}

/** Finds the worktree or makes it, and finishes whatever an earlier attempt left undone. */
export async function openWorktree(project: GuardProject, request: OpenRequest): Promise<Opened> {
  const { name, withSetup } = request;
  const folder = project.folderOf(name);
  const isNew = !existsSync(folder);
  if (isNew || !guardRecordOf(project.primary, folder).isReady) {
    if (!isNew) refuseIfInUse(project, name);
    const plan = isNew ? await planFor(project, request) : await project.planEvenOffline();
    const worktree = isNew ? await create(project, plan, request) : await acquire(project, name);
    try {
      const record = guardRecordOf(project.primary, folder);
      const provisioning = { project, plan, worktree, atRealPaths: record.hasRealPaths };
      await fillInLinks(provisioning);
      if (withSetup) await finishSetup(provisioning);
      await writeGuardRecord(folder, { ...record, isReady: true });
    } finally {
      await project.worktrees.release(worktree);
    }
  }
  const [{ branch }, record] = [await readRecord(folder), guardRecordOf(project.primary, folder)];
  if (request.isNamed && !record.isNamed) await writeGuardRecord(folder, { ...record, isNamed: true });
  const { primary: repository, method, isSandboxed } = record;
  return { name, repository, path: partsOf(folder).tree, branch, isNew, method, isSandboxed };
}
