import { existsSync } from 'node:fs';
import path from 'node:path';
import { toProblem } from '@slipway/contract/errors';
import type { Diagnosis } from '@slipway/contract/work';
import { openMachine, type Machine } from '@slipway/project/machine';
import { diagnoseSandbox } from '@slipway/sandbox/diagnose-sandbox';
import { runProgram } from '@slipway/system/processes';
import { probeLayerMethod } from '@slipway/worktree/layers/probe';
import { diagnoseAgents } from './diagnose-agents.ts';
import { withScratchFolder } from './scratch.ts';

/** `git merge-tree --stdin`, by which conflicts are forecast, came with 2.39. */
const OLDEST_GIT_MINOR = 39;

async function diagnoseGit(): Promise<Diagnosis> {
  const item = { name: 'git', essential: true };
  const version = await runProgram(['git', '--version']).catch(() => '');
  const [major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];
  if (major > 2 || (major === 2 && minor >= OLDEST_GIT_MINOR))
    return { ...item, status: 'ok', detail: `${version}.`, nextStep: null };
  const detail = version ? `${version} is too old.` : 'git is not installed.';
  return { ...item, status: 'missing', detail, nextStep: `Install git 2.${OLDEST_GIT_MINOR} or later.` };
}

export async function diagnoseMachine({ sandboxes }: Machine): Promise<Diagnosis[]> {
  return (await Promise.all([diagnoseGit(), diagnoseSandbox(sandboxes), diagnoseAgents()])).flat();
}

/** Tried on the file system that holds the home, or will. */
async function diagnoseLayers({ home, owner, sandboxes }: Machine): Promise<Diagnosis> {
  const item = { name: 'layers', essential: false };
  let nearest = home;
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  try {
    const probe = (scratch: string) => probeLayerMethod(scratch, owner.layerMethods, sandboxes);
    const { method, passedOver } = await withScratchFolder(probe, nearest);
    if (method !== 'copy')
      return { ...item, status: 'ok', detail: `Worktrees share dependencies by ${method}.`, nextStep: null };
    const detail = `Each worktree gets a copy of the dependencies, which costs time and disk (${passedOver.join('; ')}).`;
    return { ...item, status: 'note', detail, nextStep: 'Keep SLIPWAY_HOME on ext4, XFS, btrfs or APFS.' };
  } catch (error) {
    const { message, nextStep } = toProblem(error);
    return { ...item, status: 'missing', detail: message, nextStep };
  }
}

/** Works with or without a runner on the home. */
export function diagnose(home: string): Promise<Diagnosis[]> {
  return withScratchFolder(async (scratch): Promise<Diagnosis[]> => {
    try {
      const machine = await openMachine(home, scratch);
      return (await Promise.all([diagnoseMachine(machine), diagnoseLayers(machine)])).flat();
    } catch (error) {
      const { message, nextStep } = toProblem(error);
      return [{ name: 'runner', status: 'missing', essential: true, detail: message, nextStep }];
    }
  });
}
