import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { INSTALL_STEP } from '@slipway/agents/claude-code/claude-code';
import { SIGN_IN_STEP } from '@slipway/agents/claude-code/command-line';
import { findModelCredential } from '@slipway/agents/claude-code/credentials';
import { toProblem } from '@slipway/contract/errors';
import type { Diagnosis } from '@slipway/contract/work';
import { diagnoseSandbox } from '@slipway/sandbox/diagnose-sandbox';
import { removeTree } from '@slipway/system/folders';
import { runProgram } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import { openMachine, type Machine } from './machine.ts';

/** `git merge-tree --write-tree`, by which squash merges are recognised, came with 2.38. */
const OLDEST_GIT_MINOR = 38;

async function diagnoseGit(): Promise<Diagnosis> {
  const item = { name: 'git', essential: true };
  const version = await runProgram(['git', '--version']).catch(() => '');
  const [major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];
  if (major > 2 || (major === 2 && minor >= OLDEST_GIT_MINOR))
    return { ...item, status: 'ok', detail: `${version}.`, nextStep: null };
  const detail = version ? `${version} is too old.` : 'git is not installed.';
  return { ...item, status: 'missing', detail, nextStep: `Install git 2.${OLDEST_GIT_MINOR} or later.` };
}

async function diagnoseClaudeCode(): Promise<Diagnosis> {
  const item = { name: 'claude-code', essential: false };
  if (!findProgram('claude')) {
    return {
      ...item,
      status: 'missing',
      detail: 'Claude Code is not installed. A shell command can still be the agent.',
      nextStep: INSTALL_STEP,
    };
  }
  const credential = await findModelCredential(process.env);
  if (credential.kind === 'none')
    return { ...item, status: 'missing', detail: credential.cause, nextStep: SIGN_IN_STEP };
  if (credential.kind === 'key')
    return { ...item, status: 'ok', detail: 'Uses an API key, which stays outside the sandbox.', nextStep: null };
  return {
    ...item,
    status: 'note',
    detail: "Uses its owner's login, which the agent can read. It is masked in transcripts and refused in commits.",
    nextStep: 'To keep every credential outside the sandbox, set ANTHROPIC_API_KEY.',
  };
}

export async function diagnoseMachine({ sandboxes }: Machine): Promise<Diagnosis[]> {
  return (await Promise.all([diagnoseGit(), diagnoseSandbox(sandboxes), diagnoseClaudeCode()])).flat();
}

/** Works with or without a runner on the home. */
export async function diagnose(home: string): Promise<Diagnosis[]> {
  const scratch = await mkdtemp(path.join(tmpdir(), 'slipway-doctor-'));
  try {
    return await diagnoseMachine(await openMachine(home, scratch));
  } catch (error) {
    const { message, nextStep } = toProblem(error);
    return [{ name: 'runner', status: 'missing', essential: true, detail: message, nextStep }];
  } finally {
    await removeTree(scratch);
  }
}
