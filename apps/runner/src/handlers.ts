import type { Handlers } from '@slipway/contract/rpc';
import type { RunnerOperations } from '@slipway/contract/runner-protocol';
import { readBundle, readDiff } from '@slipway/worktree/clone/changes';
import { inspectRemote, locateRemote } from '@slipway/worktree/clone/inspect-remote';
import { isMerged } from '@slipway/worktree/clone/merged';
import { targetOf } from './projects/plan.ts';
import type { Projects } from './projects/projects.ts';
import type { Runs } from './runs/runs.ts';

/** What the server may ask of this runner. */
export function createHandlers(
  projects: Projects,
  runs: Runs,
  refreshProjects: () => void,
): Handlers<RunnerOperations> {
  /** By project: the heads that were not merged into the target as it then was. */
  const unmerged = new Map<string, { target: string; heads: Set<string> }>();

  return {
    inspectRemote,
    locateRemote: ({ source }) => locateRemote(source),
    projectsChanged: refreshProjects,
    cancelRun: (lease) => runs.cancel(lease),
    steerRun: ({ text, ...lease }) => ({ delivered: runs.steer(lease, text) }),
    readDiff: async ({ project, key }) => readDiff((await projects.get(project)).clone, key),
    readBundle: async ({ project, key }) => readBundle((await projects.get(project)).clone, key),

    async readSettings({ project }) {
      const { settings, sources } = await (await projects.get(project)).plan();
      return { values: settings, sources };
    },

    async findMerged({ project, tickets }) {
      const { clone } = await projects.get(project);
      const target = targetOf(await clone.fetch(project), project);
      const earlier = unmerged.get(project.folder);
      const known = earlier?.target === target ? earlier : { target, heads: new Set<string>() };
      unmerged.set(project.folder, known);

      const merged: string[] = [];
      for (const { key, head } of tickets.filter((ticket) => !known.heads.has(ticket.head))) {
        // A head that this clone never had cannot be proved merged.
        if ((await clone.objects.read(head)) && (await isMerged(clone, head, target))) merged.push(key);
        else known.heads.add(head);
      }
      return merged;
    },
  };
}
