import { decode } from '@slipway/contract/decode';
import { limits } from '@slipway/contract/limits';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import type { ProjectAccess } from '@slipway/contract/runner-protocol';
import { repositorySettingsSchema, type ResolvedSettings, type Settings } from '@slipway/contract/settings';
import { parseSettingsFile } from '@slipway/contract/settings-file';
import { findProgram } from '@slipway/system/programs';
import type { Clone, RemoteRefs } from '@slipway/worktree/clone/clone';
import { missingTargetError } from '@slipway/worktree/clone/remote-errors';
import { detectSetup } from '@slipway/worktree/layers/detect-setup';
import type { LinkContext } from '@slipway/worktree/links/fetch-links';

const SETTINGS_FILES = ['.slipway.yml', '.slipway.yaml'];

/** A project as one fetch saw it. */
export interface Plan {
  access: ProjectAccess;
  refs: RemoteRefs;
  /** The tip of the project's target branch. Settings, layers and the addresses of submodules come only from there. */
  projectTarget: string;
  /** The branch that the ticket is cut from and aimed at: its campaign's, or else the project's target. */
  targetBranch: string;
  /** The tip of that. */
  target: string;
  settings: Settings;
  sources: ResolvedSettings['sources'];
}

export function targetOf(
  { branches }: RemoteRefs,
  { remote, target }: Pick<ProjectAccess, 'remote' | 'target'>,
): string {
  const commit = branches.get(target);
  if (!commit) throw missingTargetError(remote, target, [...branches.keys()]);
  return commit;
}

/** Settings come from the target branch as fetched, never from a ticket's branch. */
export async function readPlan({ objects }: Clone, access: ProjectAccess, refs: RemoteRefs): Promise<Plan> {
  const target = targetOf(refs, access);
  const [names, manifest, ...files] = await Promise.all([
    objects.topNames(target),
    objects.text(`${target}:package.json`),
    // Enough to see that it has too many characters.
    ...SETTINGS_FILES.map((name) => objects.read(`${target}:${name}`, limits.settingsFileBytes * 4)),
  ]);
  const found = files.findIndex((file) => file?.type === 'blob');
  const saved = files[found]?.content;
  const repository = saved
    ? parseSettingsFile(SETTINGS_FILES[found] ?? '', decode(saved), repositorySettingsSchema)
    : {};
  const setup = detectSetup({ names, manifest, hasProgram: (name) => findProgram(name) !== undefined });
  const { values, sources } = resolveSettings({
    detected: setup ? { setup } : {},
    project: access.settings,
    repository,
  });
  return { access, refs, projectTarget: target, targetBranch: access.target, target, settings: values, sources };
}

export const aimAt = (plan: Plan, targetBranch: string): Plan => ({
  ...plan,
  targetBranch,
  target: targetOf(plan.refs, { remote: plan.access.remote, target: targetBranch }),
});

export const linkContext = (
  clone: Clone,
  { access, settings, projectTarget: target }: Plan,
  signal: AbortSignal,
): LinkContext => ({
  clone,
  project: access,
  gitHosts: settings.gitHosts,
  target,
  signal,
});
