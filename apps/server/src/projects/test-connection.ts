import { PUSH_CHECK, tryCheck } from '@slipway/connectors/connection-check';
import type { ConnectionCheck, ConnectionTest } from '@slipway/contract/api/projects';
import type { Context } from '../context.ts';
import { runnerFor } from '../runners/choose.ts';
import { credentialToInspect } from './access.ts';
import type { ProjectWithSecrets } from './view.ts';

async function checkCodeHost({ codeHosts }: Context, project: ProjectWithSecrets): Promise<ConnectionCheck[]> {
  const connecting = codeHosts.connect(project, { fresh: true });
  const credential = await tryCheck({ name: 'Find a credential' }, () => connecting);
  if (!credential.ok) return [credential];
  const checks = await (await connecting).test(project.target);
  // Otherwise a runner tries its machine's own credentials first.
  const pushesWithIt = project.sealedToken !== null || project.appId !== null;
  return checks.map((check) => (check.name === PUSH_CHECK ? { ...check, required: pushesWithIt } : check));
}

/** Changes nothing, here or on the code host. */
export async function testConnection(context: Context, project: ProjectWithSecrets): Promise<ConnectionTest> {
  const { remote, target, codeHost } = project;
  const checks = codeHost === 'git' ? [] : await checkCodeHost(context, project);
  if (checks[0]?.ok !== false) {
    checks.push(
      await tryCheck({ name: `Fetch ${target} on a runner` }, async () => {
        const runner = runnerFor(context, project);
        const credential = await credentialToInspect(context, project, runner.id);
        await runner.call('inspectRemote', { source: remote, target, credential });
      }),
    );
  }
  return { ok: checks.every(({ ok, required }) => ok || !required), checks };
}
