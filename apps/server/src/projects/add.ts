import { randomBytes } from 'node:crypto';
import { recognizeHost } from '@slipway/connectors/hosted-repository';
import type { Actor } from '@slipway/contract/api/people';
import type { CodeHostKind } from '@slipway/contract/api/projects';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote, splitCredential } from '@slipway/contract/remote';
import type { ProjectRow, Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { runnersToAddOn } from '../runners/choose.ts';
import type { OnlineRunner } from '../runners/fleet.ts';
import { mayWorkOn } from '../runners/roster.ts';
import { credentialToInspect } from './access.ts';
import { changeHosting, NO_HOSTING } from './hosting.ts';
import { firstFree, isSameRemote, keyPrefixFromName, nameFromRemote } from './naming.ts';

type NewProject = RouteRequest<'POST /projects'>['body'];
type Checked = Omit<
  ProjectRow,
  'id' | 'name' | 'folder' | 'keyPrefix' | 'lastNumber' | 'settings' | 'isRemoved' | 'repositoryAgent' | 'stepAgents'
>;

const ADDING_PROJECTS_LOCK = 7_101_001;
const isPath = (remote: string): boolean => parseRemote(remote)?.kind === 'path';

/** Stores nothing unless the remote, the target branch and the code host can all be read. Resolves to the name. */
export async function addProject(context: Context, input: NewProject, actor: Actor): Promise<string> {
  const { remote: source } = splitCredential(input.source);
  const wanted = { name: input.name ?? nameFromRemote(source), isPath: isPath(source), runner: input.runner };
  const failures: unknown[] = [];
  for (const runner of await runnersToAddOn(context, actor, wanted)) {
    try {
      return await addOn(context, runner, input);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

async function addOn(context: Context, runner: OnlineRunner, input: NewProject): Promise<string> {
  const { db, vault, codeHosts } = context;
  const given = splitCredential(input.source);
  const source = given.remote;
  const located = splitCredential((await runner.call('locateRemote', { source })).remote);

  const known = findReusable(await db.project.findMany({ orderBy: { id: 'asc' } }), located.remote, runner.id, input);
  const namesNewCheckout =
    isPath(source) && (known?.checkout !== source || known.checkoutRunnerId !== runner.id) && known?.remote !== source;
  if (known && !namesNewCheckout) return known.name;

  const token = input.token ?? given.token ?? located.token;
  const { app, apiUrl } = input;
  const change = { codeHost: chooseCodeHost(located.remote, input), apiUrl, app, token: app ? input.token : token };
  const hosting = known ?? changeHosting(vault, { ...NO_HOSTING, remote: located.remote }, change);
  // Before git, which cannot tell a bad token from a wrong URL.
  if (!known && hosting.codeHost !== 'git') await codeHosts.checkAccess(hosting);
  const credential =
    !known || mayWorkOn(context, runner.id, known) ? await credentialToInspect(context, hosting, runner.id) : null;
  const inspected = await runner.call('inspectRemote', {
    source,
    target: known?.target ?? input.target ?? null,
    credential,
  });

  const { remote } = splitCredential(inspected.remote);
  const checked: Checked = {
    remote,
    target: inspected.target,
    codeHost: hosting.codeHost,
    apiUrl: hosting.apiUrl,
    sealedToken: hosting.sealedToken,
    appId: hosting.appId,
    sealedAppKey: hosting.sealedAppKey,
    runnerId: isPath(remote) ? runner.id : null,
    checkout: inspected.checkout,
    checkoutRunnerId: inspected.checkout === null ? null : runner.id,
  };
  return db.$transaction((tx) => storeProject(tx, checked, input));
}

const chooseCodeHost = (remote: string, { codeHost, apiUrl, app }: NewProject): CodeHostKind =>
  codeHost ?? recognizeHost(remote, apiUrl) ?? (apiUrl || app ? 'github' : 'git');

/** Throws if the request cannot be met by a new project either, because its name is taken. */
function findReusable(
  projects: ProjectRow[],
  remote: string,
  runnerId: string | null,
  input: NewProject,
): ProjectRow | undefined {
  const { reuse, name, target } = input;
  const fitting = projects.filter(
    (project) =>
      reuse &&
      !project.isRemoved &&
      // The same path on another machine is another repository.
      (project.runnerId ?? runnerId) === runnerId &&
      isSameRemote(project.remote, remote) &&
      (!target || project.target === target),
  );
  const reusable = fitting.find((project) => project.name === name) ?? fitting[0];
  if (reusable || !projects.some((project) => project.name === name)) return reusable;
  const message = `There is already a project named "${name}".`;
  throw new SlipwayError({ code: 'name-taken', message, nextStep: 'Choose another name, or use that project.' });
}

async function storeProject(tx: Transaction, checked: Checked, input: NewProject): Promise<string> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ADDING_PROJECTS_LOCK})`;
  const projects = await tx.project.findMany({ orderBy: { id: 'asc' } });
  const known = findReusable(projects, checked.remote, checked.runnerId, input);
  if (known) {
    // A ticket that starts from the local HEAD means the checkout that was named last.
    const { checkout, checkoutRunnerId } = checked;
    if (checkout !== null) await tx.project.update({ where: { id: known.id }, data: { checkout, checkoutRunnerId } });
    return known.name;
  }

  const taken = (field: 'name' | 'keyPrefix'): string[] => projects.map((project) => project[field]);
  const name = input.name ?? firstFree(nameFromRemote(checked.remote), '-', taken('name'));
  const keyPrefix = firstFree(keyPrefixFromName(name), '', taken('keyPrefix'));
  await tx.project.create({
    data: { ...checked, name, keyPrefix, folder: `${name}-${randomBytes(4).toString('hex')}` },
  });
  return name;
}
