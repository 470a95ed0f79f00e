import type { RunEvent } from '@slipway/contract/events';
import type { ProjectAccess } from '@slipway/contract/runner-protocol';
import type { Settings } from '@slipway/contract/settings';
import type { Variables } from '@slipway/sandbox/sandbox';
import { KnownSecrets } from '@slipway/system/secrets';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { codeHostsOf, type Denial, type NetworkRules } from './door/network-rules.ts';
import { proxyVariables } from './door/serve-door.ts';
import type { Machine } from './machine.ts';

/**
 * `layer` is setup on the target branch. `setup` is setup again in a worktree, where an agent may have changed what
 * runs: it gets no more secrets than the agent. `run` is the agent, checks, services and a person's shell.
 */
export type Purpose = 'layer' | 'setup' | 'run';

/** In the sandbox's temporary folder. */
export const EVIDENCE_FOLDER = 'evidence';

export interface ProjectView {
  access: ProjectAccess;
  settings: Settings;
}

export function networkRulesFor(
  purpose: Purpose,
  { owner, sandboxes }: Machine,
  { access, settings }: ProjectView,
): NetworkRules {
  const listed = [...settings.network.allow, ...(purpose === 'run' ? [] : settings.registries)];
  return {
    owner: [...owner.network.allow, ...sandboxes.registries],
    deny: owner.network.deny,
    project: owner.network.trustProjects ? listed : [],
    // Public releases on the code host are a common dependency, and no agent has a hand in a layer.
    codeHosts: purpose === 'layer' ? [] : codeHostsOf(access),
  };
}

export async function variablesFor(
  purpose: Purpose,
  active: ActiveWorktree,
  { access, settings }: ProjectView,
): Promise<Variables> {
  const secrets = access.secrets.filter(({ scope }) => scope === (purpose === 'layer' ? 'setup' : 'run'));
  // Its default is the top of the mount that holds the project, which is the tree itself.
  const pnpmStore = `${active.inside.home}/.pnpm-store`;
  // pnpm before 11 reads npm's variables, but npm warns at every command about one that it does not know.
  const isNpmProject = /\bnpm (ci|install)/.test(JSON.stringify(settings.setup));
  return {
    ...(!isNpmProject && { npm_config_store_dir: pnpmStore }),
    pnpm_config_store_dir: pnpmStore,
    npm_config_update_notifier: 'false',
    ...(purpose !== 'run' && { CI: 'true' }),
    ...(purpose === 'run' && { SLIPWAY_EVIDENCE: `${active.inside.tmp}/${EVIDENCE_FOLDER}` }),
    ...Object.fromEntries(Object.entries(settings.env).map(([name, value]) => [name, String(value)])),
    ...Object.fromEntries(secrets.map(({ name, value }) => [name, value])),
    ...proxyVariables(await active.keeper.door()),
  };
}

export function learnProjectSecrets({ credential, secrets }: ProjectAccess, known = new KnownSecrets()): KnownSecrets {
  if (credential) known.add("the code host's token", credential.token);
  for (const { name, value } of secrets) known.add(`the secret ${name}`, value);
  return known;
}

const MAX_DENIALS_SHOWN = 100;

/** Shows each denial once, with the setting that would allow it. */
export function denialReporter(emit: (event: RunEvent) => void): (denial: Denial) => void {
  const shown = new Set<string>();
  return (denial) => {
    if (shown.has(denial.text) || shown.size > MAX_DENIALS_SHOWN) return;
    shown.add(denial.text);
    const last = { text: `More than ${MAX_DENIALS_SHOWN} hosts and paths were denied. Further ones are not listed.` };
    emit({ type: 'notice', level: 'warning', ...(shown.size > MAX_DENIALS_SHOWN ? last : denial) });
  };
}
