import type { GitCredential, ProjectAccess } from '@slipway/contract/runner-protocol';
import type { ProjectRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { mayWorkOn } from '../runners/roster.ts';
import type { HostedProject } from './code-hosts.ts';
import { describeProject, withSecrets, type ProjectWithSecrets } from './view.ts';

export async function credentialFor(
  { codeHosts, localRunnerId }: Context,
  project: HostedProject & Pick<ProjectRow, 'codeHost'>,
  runnerId: string,
): Promise<GitCredential | null> {
  const own = codeHosts.ownToken(project);
  if (own) return { token: own, source: 'project' };
  // The server's token is its owner's, and stays on that machine.
  if (project.codeHost !== 'github' || runnerId !== localRunnerId) return null;
  const ambient = await codeHosts.ambientToken(project.remote);
  return ambient ? { token: ambient, source: 'server' } : null;
}

export async function accessTo(
  context: Context,
  project: ProjectWithSecrets,
  runnerId: string,
): Promise<ProjectAccess> {
  const { hasToken: _, ...description } = describeProject(project);
  const { folder } = project;
  // Enough to look after the worktrees that it has from before.
  if (!mayWorkOn(context, runnerId, project)) {
    return {
      ...description,
      folder,
      settings: { retention: description.settings.retention },
      checkout: null,
      credential: null,
      secrets: [],
      isRemoved: true,
    };
  }
  return {
    ...description,
    folder,
    ...(project.isRemoved && { isRemoved: true }),
    checkout: project.checkoutRunnerId === runnerId ? project.checkout : null,
    credential: await credentialFor(context, project, runnerId),
    secrets: project.secrets.map(({ name, scope, sealedValue }) => ({
      name,
      scope,
      value: context.vault.unseal(sealedValue, `the secret ${name} of ${project.name}`),
    })),
  };
}

/** Leaves out a project whose secrets cannot be read. Its tickets fail with the cause. */
export async function listProjectAccess(context: Context, runnerId: string): Promise<ProjectAccess[]> {
  const { db } = context;
  const all = await db.project.findMany({ orderBy: { id: 'asc' }, include: withSecrets });
  const projects: ProjectWithSecrets[] = [];
  for (const project of all) {
    const isListed =
      mayWorkOn(context, runnerId, project) ||
      (await db.run.findFirst({ where: { runnerId, ticket: { projectId: project.id } }, select: { id: true } })) ||
      (await db.worktree.count({ where: { runnerId, path: { contains: project.folder } } })) > 0;
    if (isListed) projects.push(project);
  }
  const results = await Promise.allSettled(projects.map((project) => accessTo(context, project, runnerId)));
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}
