import { noArchive } from '@slipway/contract/retention';
import type { retentionRunnerOperations } from '@slipway/contract/retention-protocol';
import type { Handlers } from '@slipway/contract/rpc';
import { describeArchive, readArchives } from '@slipway/worktree/retention/archives';
import { heldError } from '@slipway/worktree/retention/errors';
import type { Retention } from '@slipway/worktree/retention/retention';
import { readPatches } from '@slipway/worktree/retention/snapshot';
import type { Project } from '../projects/project.ts';
import { rescue } from './rescue.ts';
import { projectWith, retentionOf, type RetentionServices } from './services.ts';
import type { Sweeper } from './sweeper.ts';

export function retentionHandlers(
  services: RetentionServices,
  sweeper: Sweeper,
): Handlers<typeof retentionRunnerOperations> {
  const { projects } = services;
  const { inventory } = sweeper;

  async function actOn<Result>(key: string, act: (retention: Retention, project: Project) => Promise<Result>) {
    await projects.everyOne();
    try {
      const project = await projectWith(services, key);
      return await act(retentionOf(services, project), project);
    } finally {
      await inventory.report(key);
    }
  }
  /** Tickets that wait for disk start as soon as a person has made room. */
  const recheckDisk = async (): Promise<unknown> => projects.isShortOfDisk && sweeper.checkDisk();

  return {
    async sweep(request) {
      const report = await sweeper.sweep({ trigger: 'request', ...request });
      if (!request.dryRun) sweeper.inBackground(() => sweeper.checkDisk());
      return report;
    },

    async surveyWorktrees({ inspect }) {
      if (inspect) await sweeper.inspect();
      await inventory.report();
    },

    async ticketEnded({ key }) {
      for (const project of await projects.all()) if (await project.worktrees.find(key)) sweeper.review(project, key);
    },

    inspectWorktree: ({ key }) => actOn(key, (retention) => retention.inspect(key)),
    holdWorktree: ({ key, hold }) => actOn(key, (retention) => retention.hold(key, hold)),

    removeWorktree: ({ key, by, discard }) =>
      actOn(key, async (retention, project) => {
        const removal = await retention.remove(key, { by, discard });
        if (removal.kind === 'held') throw heldError(key, removal.holds);
        sweeper.inBackground(recheckDisk);
        return describeArchive(project.access.name, removal.archive);
      }),

    async restoreWorktree({ key, archive }) {
      for (const project of await projects.everyOne()) {
        if (!(await readArchives(project.clone.folders, key)).archives.some(({ id }) => id === archive)) continue;
        await retentionOf(services, project).restore(key, archive);
        await inventory.report(key);
        return;
      }
      throw noArchive(key);
    },

    rescueWorktree: ({ key, approved }) =>
      actOn(key, async (retention, project) => {
        const rescued = await retention.withWork(key, (idle) => rescue(services, project, idle, approved));
        await retention.inspect(key);
        return rescued;
      }),

    readPatches: ({ key }) =>
      actOn(key, (retention, { latestPlan }) =>
        retention.withWork(key, (idle) => {
          const { campaignBranch, base } = idle.record;
          const target = campaignBranch ? latestPlan?.refs.branches.get(campaignBranch) : latestPlan?.target;
          return readPatches(idle, target ?? base);
        }),
      ),

    forgetProject: ({ folder }) => projects.forget(folder),
  };
}
