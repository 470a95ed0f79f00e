import path from 'node:path';
import { findCredentials } from '@slipway/agents/credentials';
import { MODEL_APIS } from '@slipway/agents/model-apis';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
import type { Sandboxes } from '@slipway/sandbox/sandbox';
import { hostAndPortOf } from './door/network-rules.ts';
import { readOwnerSettings, type OwnerSettings } from './owner-settings.ts';

/** What a runner has to work with. */
export interface Machine {
  home: string;
  owner: OwnerSettings;
  sandboxes: Sandboxes;
}

export const runnerFolder = (home: string): string => path.join(home, 'runner');

/** `scratch` is a private folder for the files that every sandbox gets. */
export async function openMachine(home: string, scratch: string): Promise<Machine> {
  const owner = await readOwnerSettings(home);
  const { keys } = await findCredentials(process.env);
  // A login goes to its vendor directly, at an address that may be a private one.
  const directModel = (['anthropic', 'openai'] as const).flatMap((api) => {
    const url = process.env[MODEL_APIS[api].urlVariable];
    return url && !keys[api] ? hostAndPortOf(url) : [];
  });
  const sandboxes = await openSandboxes({
    folder: scratch,
    env: process.env,
    mounts: owner.mounts,
    privateHosts: [...owner.network.allow, ...directModel],
  });
  return { home, owner, sandboxes };
}
