import { condensePaths } from '@slipway/contract/relations';
import type { Handlers } from '@slipway/contract/rpc';
import type { ProjectAccess, RunnerOperations } from '@slipway/contract/runner-protocol';
import { targetOf } from '@slipway/project/plan';
import { isMerged } from '@slipway/worktree/clone/merged';
import { describeConflict, Forecaster } from '@slipway/worktree/forecast/forecast';
import { trialMerges } from '@slipway/worktree/forecast/trial-merges';
import { readTouched } from '@slipway/worktree/touched';
import type { Project } from './project.ts';
import type { Projects } from './projects.ts';

export function collisionHandlers(
  projects: Projects,
): Handlers<Pick<RunnerOperations, 'readTouched' | 'forecast' | 'inspectCampaign'>> {
  const forecasters = new WeakMap<Project, Forecaster>();

  /** Fetches take turns, so this one stands aside for tickets that are starting. */
  async function fetch(access: ProjectAccess, maxAgeMs: number) {
    const notBefore = performance.now() - maxAgeMs;
    const project = await projects.get(access);
    await projects.starts.quiet(new AbortController().signal);
    return { project, refs: await project.clone.fetch(access, notBefore) };
  }

  return {
    async readTouched({ folder, keys }) {
      const project = (await projects.all()).find(({ access }) => access.folder === folder);
      const reads = keys.map(async (key) => {
        const worktree = project?.worktrees.peek(key);
        if (!project || !worktree) return [];
        const { campaignBranch, base } = worktree.record;
        const target = (await worktree.fetchedTip(campaignBranch ?? project.access.target)) ?? base;
        return [{ key, paths: condensePaths(await readTouched(worktree, target)) }];
      });
      // A run may end while it is being read.
      return (await Promise.allSettled(reads)).flatMap((read) => (read.status === 'fulfilled' ? read.value : []));
    },

    async forecast({ project: access, maxAgeMs, tickets }) {
      const { project, refs } = await fetch(access, maxAgeMs);
      const forecaster = forecasters.get(project) ?? new Forecaster(project.clone);
      forecasters.set(project, forecaster);
      return forecaster.forecast(
        tickets.flatMap(({ key, branch, target: name }) => {
          const [head, tip] = [refs.branches.get(branch), refs.branches.get(name)];
          return head && tip ? [{ key, head, target: { name, tip } }] : [];
        }),
      );
    },

    async inspectCampaign({ project: access, maxAgeMs, branch, lastHead }) {
      const { project, refs } = await fetch(access, maxAgeMs);
      const { clone } = project;
      const [tip, target] = [refs.branches.get(branch), targetOf(refs, access)];
      const head = tip ?? (lastHead && (await clone.objects.read(lastHead))?.id);
      if (!head) return null;
      const hasMerged = await isMerged(clone, head, target);
      if (!tip && !hasMerged) return null;
      const behind = Number(await clone.git.text(['rev-list', '--count', `${head}..${target}`]));
      const pairs = hasMerged || behind === 0 ? [] : [{ ours: head, theirs: target }];
      const files = (await trialMerges(clone, pairs, { listChanges: false })).flatMap((trial) => trial.files);
      const conflict =
        files.length > 0 ? describeConflict({ kind: 'target', with: access.target }, files, 'ours') : null;
      return { head, isMerged: hasMerged, behind, conflict };
    },
  };
}
