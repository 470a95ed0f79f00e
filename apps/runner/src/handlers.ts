import type { retentionRunnerOperations } from '@slipway/contract/retention-protocol';
import type { Handlers } from '@slipway/contract/rpc';
import type { ProjectAccess, RunnerOperations } from '@slipway/contract/runner-protocol';
import { targetOf } from '@slipway/project/plan';
import { readBundle, readDiff } from '@slipway/worktree/clone/changes';
import type { Clone } from '@slipway/worktree/clone/clone';
import { inspectRemote, locateRemote } from '@slipway/worktree/clone/inspect-remote';
import { isMerged } from '@slipway/worktree/clone/merged';
import { recallPins } from '@slipway/worktree/retention/compaction';
import { collisionHandlers } from './projects/collisions.ts';
import type { Projects } from './projects/projects.ts';
import type { Runs } from './runs/runs.ts';

/** What the server may ask of this runner. */
export function createHandlers(
  projects: Projects,
  runs: Runs,
  refreshProjects: () => void,
): Handlers<Omit<RunnerOperations, keyof typeof retentionRunnerOperations>> {
  /** By project and branch: the heads that were not merged into that as it then was. */
  const unmerged = new Map<string, { target: string; heads: Set<string> }>();
  /** The ticket's worktree may have been removed, and its pins released. */
  async function cloneWith(project: ProjectAccess, key: string): Promise<Clone> {
    const { clone } = await projects.get(project);
    await recallPins(clone, key);
    return clone;
  }

  return {
    ...collisionHandlers(projects),
    inspectRemote,
    locateRemote: ({ source }) => locateRemote(source),
    projectsChanged: refreshProjects,
    expectRun: ({ runId, folder }) => runs.expect(runId, folder),
    handOverRun: (lease) => runs.letGo(lease),
    cancelRun: (lease) => runs.cancel(lease),
    steerRun: ({ text, ...lease }) => ({ delivered: runs.steer(lease, text) }),
    readDiff: async ({ project, key }) => readDiff(await cloneWith(project, key), key),
    readBundle: async ({ project, key }) => readBundle(await cloneWith(project, key), key),

    async readSettings({ project }) {
      const { settings, sources } = await (await projects.get(project)).plan();
      return { values: settings, sources };
    },

    async findMerged({ project, tickets }) {
      const { clone } = await projects.get(project);
      const refs = await clone.fetch(project);
      const merged: string[] = [];
      for (const { key, head, campaignBranch } of tickets) {
        // A campaign's branch may be gone by now, with its work on the project's target.
        const branch = campaignBranch && refs.branches.has(campaignBranch) ? campaignBranch : project.target;
        const target = targetOf(refs, { remote: project.remote, target: branch });
        const earlier = unmerged.get(`${project.folder}/${branch}`);
        const known = earlier?.target === target ? earlier : { target, heads: new Set<string>() };
        unmerged.set(`${project.folder}/${branch}`, known);
        if (known.heads.has(head)) continue;
        // A head that this clone never had cannot be proved merged.
        if ((await clone.objects.read(head)) && (await isMerged(clone, head, target))) merged.push(key);
        else known.heads.add(head);
      }
      return merged;
    },
  };
}
