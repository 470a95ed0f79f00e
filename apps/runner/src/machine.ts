import path from 'node:path';
import { findModelCredential } from '@slipway/agents/claude-code/credentials';
import type { Sandboxes } from '@slipway/sandbox/sandbox';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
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
  const { kind } = await findModelCredential(process.env);
  const { ANTHROPIC_BASE_URL: modelUrl } = process.env;
  const directModel = kind !== 'key' && modelUrl ? [hostAndPortOf(modelUrl)] : [];
  const sandboxes = await openSandboxes({
    folder: scratch,
    env: process.env,
    mounts: owner.mounts,
    privateHosts: [...owner.network.allow, ...directModel],
  });
  return { home, owner, sandboxes };
}
