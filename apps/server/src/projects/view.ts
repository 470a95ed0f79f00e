import type { Project } from '@slipway/contract/api/projects';
import { SlipwayError } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';
import type { Prisma, ProjectRow, SecretRow } from '@slipway/store/database';
import type { Context } from '../context.ts';

export type ProjectWithSecrets = ProjectRow & { secrets: SecretRow[] };

export const withSecrets = { secrets: { orderBy: { name: 'asc' } } } satisfies Prisma.ProjectInclude;

export async function findProject({ db }: Context, name: string): Promise<ProjectWithSecrets> {
  const project = await db.project.findUnique({ where: { name, isRemoved: false }, include: withSecrets });
  if (project) return project;
  throw new SlipwayError({
    code: 'unknown-project',
    message: `There is no project named "${name.slice(0, 100)}".`,
    nextStep: 'See the names with `slipway project list`, or add one with `slipway project add PATH|URL`.',
  });
}

export function describeProject(project: ProjectWithSecrets): Project {
  const { name, remote, target, codeHost, apiUrl, appId } = project;
  return {
    name,
    remote,
    target,
    codeHost,
    apiUrl,
    appId,
    hasToken: project.sealedToken !== null,
    settings: project.settings as ProjectSettings,
    secrets: project.secrets.map((secret) => ({ name: secret.name, scope: secret.scope })),
  };
}
