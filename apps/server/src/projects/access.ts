import { SlipwayError } from '@slipway/contract/errors';
import type { GitCredential, ProjectAccess, PushToken } from '@slipway/contract/runner-protocol';
import { KnownSecrets } from '@slipway/system/secrets';
import type { Context } from '../context.ts';
import { mayWorkOn } from '../runners/roster.ts';
import type { HostedProject } from './code-hosts.ts';
import { describeProject, withSecrets, type ProjectWithSecrets } from './view.ts';

async function credentialFor(
  { codeHosts, localRunnerId }: Context,
  project: HostedProject,
  runnerId: string,
): Promise<GitCredential | null> {
  const own = codeHosts.ownToken(project);
  if (own) return { token: own, source: 'project' };
  // The server's token is its owner's, and stays on that machine.
  if (project.codeHost !== 'github' || project.appId || runnerId !== localRunnerId) return null;
  const ambient = await codeHosts.ambientToken(project.remote, null);
  return ambient ? { token: ambient, source: 'server' } : null;
}

/** For one look at a remote, which may not be stored yet. */
export async function credentialToInspect(
  context: Context,
  project: HostedProject,
  runnerId: string,
): Promise<GitCredential | null> {
  const app = project.appId ? (await context.codeHosts.connect(project)).app : undefined;
  return app
    ? { token: (await app.token('push')).token, source: 'project' }
    : credentialFor(context, project, runnerId);
}

export async function issuePushToken(context: Context, runnerId: string, folder: string): Promise<PushToken> {
  const project = await context.db.project.findUnique({ where: { folder } });
  const isAllowed = project?.appId && mayWorkOn(context, runnerId, project);
  const app = isAllowed ? (await context.codeHosts.connect(project)).app : undefined;
  if (!app) {
    throw new SlipwayError({
      code: 'no-push-token',
      message: 'The project no longer has a GitHub App, or this runner may no longer work on it.',
      nextStep: "Check the project's connection and the runner's projects, then retry.",
    });
  }
  const { token, expiresAt } = await app.token('push');
  return { token, validMs: expiresAt - Date.now() };
}

const unsealSecrets = ({ vault }: Context, project: ProjectWithSecrets): ProjectAccess['secrets'] =>
  project.secrets.map(({ name, scope, sealedValue }) => ({
    name,
    scope,
    value: vault.unseal(sealedValue, `the secret ${name} of ${project.name}`),
  }));

export async function knownSecretsOf(context: Context, projectId: number): Promise<KnownSecrets> {
  const project = await context.db.project.findUniqueOrThrow({ where: { id: projectId }, include: withSecrets });
  const known = new KnownSecrets();
  for (const { name, value } of unsealSecrets(context, project)) known.add(name, value);
  return known;
}

export async function accessTo(
  context: Context,
  project: ProjectWithSecrets,
  runnerId: string,
): Promise<ProjectAccess> {
  const { hasToken: _, appId, ...description } = describeProject(project);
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
    ...(appId && { usesApp: true }),
    ...(project.isRemoved && { isRemoved: true }),
    checkout: project.checkoutRunnerId === runnerId ? project.checkout : null,
    credential: await credentialFor(context, project, runnerId),
    secrets: unsealSecrets(context, project),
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
