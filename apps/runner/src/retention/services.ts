import { resolveSettings } from '@slipway/contract/resolve-settings';
import { durationMs, noWorktree } from '@slipway/contract/retention';
import type { Machine } from '@slipway/project/machine';
import { Retention } from '@slipway/worktree/retention/retention';
import type { Logger } from 'pino';
import type { Link } from '../connection/link.ts';
import type { Project } from '../projects/project.ts';
import type { Projects } from '../projects/projects.ts';

export interface RetentionServices {
  machine: Machine;
  projects: Projects;
  link: Link;
  runnerToken: string;
  logger: Logger;
  /** Aborted when the runner closes. */
  signal: AbortSignal;
}

/** While the server is away nothing is known of any ticket, and so nothing is removed. */
export const retentionOf = ({ link, signal }: RetentionServices, project: Project): Retention =>
  new Retention({
    surroundings: project.surroundings,
    worktrees: project.worktrees,
    signal,
    readTickets: async (keys) => (keys.length > 0 ? link.callOnce('describeTickets', { keys }) : []),
    async readRemote(notBefore) {
      const { access, clone } = project;
      const refs = await clone.fetch(access, notBefore);
      return { access, refs, target: refs.branches.get(access.target) };
    },
  });

/** As of the last time that the target branch was read. */
export const retentionMsOf = ({ latestPlan, access }: Project): number =>
  durationMs((latestPlan?.settings ?? resolveSettings({ project: access.settings }).values).retention);

export async function projectWith({ projects }: RetentionServices, key: string): Promise<Project> {
  for (const project of await projects.all()) if (await project.worktrees.find(key)) return project;
  throw noWorktree(key);
}
