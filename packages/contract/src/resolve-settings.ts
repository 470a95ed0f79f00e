import {
  defaultSettings,
  type ProjectSettings,
  type RepositorySettings,
  type ResolvedSettings,
  type SettingSource,
} from './settings.ts';

export interface SettingLayers {
  detected?: RepositorySettings;
  project: ProjectSettings;
  repository?: RepositorySettings;
}

/** An entry may be a block of lines. A negated one would take protection away. */
const patternsOf = (entry: string): string[] => entry.split(/[\r\n]/).filter((line) => /^[^!]/.test(line));

/** Later layers win, except that the repository can only tighten limits, protected paths, approval and signing. */
export function resolveSettings({ detected = {}, project, repository = {} }: SettingLayers): ResolvedSettings {
  const values = structuredClone(defaultSettings);
  const sources: Record<string, SettingSource> = {};
  for (const name of Object.keys(values).filter((key) => key !== 'limits')) sources[name] = 'default';
  for (const name of Object.keys(values.limits)) sources[`limits.${name}`] = 'default';

  const apply = (source: SettingSource, { limits = {}, ...layer }: ProjectSettings): void => {
    if (values.approval === 'every-push') delete layer.approval;
    if (values.signCommits) delete layer.signCommits;
    Object.assign(values, layer, {
      env: { ...values.env, ...layer.env },
      steps: { ...values.steps, ...layer.steps },
      network: { allow: [...new Set([...values.network.allow, ...(layer.network?.allow ?? [])])] },
      protect: [...new Set([...values.protect, ...(layer.protect ?? []).flatMap(patternsOf)])],
    });
    for (const name of Object.keys(layer)) sources[name] = source;

    for (const [name, limit] of Object.entries(limits) as [keyof typeof limits, number][]) {
      if (source === 'repository' && limit > values.limits[name]) continue;
      values.limits[name] = limit;
      sources[`limits.${name}`] = source;
    }
  };
  apply('detected', detected);
  apply('project', project);
  apply('repository', repository);
  return { values, sources };
}
