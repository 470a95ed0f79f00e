import { recognizeHost } from '@slipway/connectors/hosted-repository';
import type { Project, projectRoutes } from '@slipway/contract/api/projects';
import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { runnerFor } from '../runners/choose.ts';
import { accessTo, credentialToInspect } from './access.ts';
import { addProject } from './add.ts';
import { changeHosting } from './hosting.ts';
import { testConnection } from './test-connection.ts';
import { BUDGET_TOPIC } from '../usage/budgets.ts';
import { REVIEW_LIMIT_TOPIC } from '../usage/review-limit.ts';
import { describeProject, findProject, withSecrets } from './view.ts';

export function projectHandlers(context: Context): RouteHandlers<keyof typeof projectRoutes> {
  const { db, vault, fleet, live, background } = context;

  async function announce(name: string): Promise<Project> {
    live.publish({ type: 'projects' });
    // A budget or a limit may have been raised.
    for (const topic of [BUDGET_TOPIC, REVIEW_LIMIT_TOPIC]) context.signals.emit('wake', topic);
    for (const runner of fleet.all()) {
      background.start('tell a runner of a changed project', () => runner.call('projectsChanged', undefined));
    }
    return describeProject(await findProject(context, name));
  }

  return {
    'POST /projects': async ({ body, actor }) => announce(await addProject(context, body, actor)),

    'GET /projects': async () =>
      (await db.project.findMany({ where: { isRemoved: false }, orderBy: { name: 'asc' }, include: withSecrets })).map(
        describeProject,
      ),

    'GET /projects/:name': async ({ params }) => describeProject(await findProject(context, params.name)),

    async 'PATCH /projects/:name'({ params, body }) {
      await changeProject(context, params.name, body);
      // Its concurrency, labels or agent may now let a ticket start.
      context.signals.emit('dispatch');
      return announce(params.name);
    },

    'POST /projects/:name/test': async ({ params }) => testConnection(context, await findProject(context, params.name)),

    async 'GET /projects/:name/settings'({ params }) {
      const project = await findProject(context, params.name);
      const runner = runnerFor(context, project);
      return runner.call('readSettings', { project: await accessTo(context, project, runner.id) });
    },

    async 'PUT /projects/:name/secrets/:secret'({ params, body }) {
      const identity = { projectId: (await findProject(context, params.name)).id, name: params.secret };
      const content = { scope: body.scope, sealedValue: vault.seal(body.value) };
      await db.secret.upsert({
        where: { projectId_name: identity },
        create: { ...identity, ...content },
        update: content,
      });
      return announce(params.name);
    },

    async 'DELETE /projects/:name/secrets/:secret'({ params }) {
      const { id: projectId } = await findProject(context, params.name);
      await db.secret.deleteMany({ where: { projectId, name: params.secret } });
      return announce(params.name);
    },
  };
}

/** Checks a new target, code host, credential or API URL as adding the project would. A token can always be removed. */
async function changeProject(
  context: Context,
  name: string,
  { target, settings, ...change }: RouteRequest<'PATCH /projects/:name'>['body'],
): Promise<void> {
  const project = await findProject(context, name);
  // As when it is added, an API URL makes a plain remote a hosted one.
  const implied =
    project.codeHost === 'git' && change.apiUrl
      ? (recognizeHost(project.remote, change.apiUrl) ?? 'github')
      : undefined;
  const hosting = changeHosting(context.vault, project, { ...change, codeHost: change.codeHost ?? implied });

  const isNew =
    change.token || change.app || hosting.apiUrl !== project.apiUrl || hosting.codeHost !== project.codeHost;
  if (isNew && hosting.codeHost !== 'git') await context.codeHosts.checkAccess(hosting);
  if (target !== undefined && target !== project.target) {
    const runner = runnerFor(context, project);
    const credential = await credentialToInspect(context, hosting, runner.id);
    await runner.call('inspectRemote', { source: project.remote, target, credential });
  }
  const data = { ...hosting, target, settings: settings as Prisma.InputJsonObject | undefined };
  await context.db.project.update({ where: { name }, data });
}
