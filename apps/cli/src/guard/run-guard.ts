import { constants } from 'node:os';
import { SlipwayError } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import { withGuard, withProject, type Guard, type GuardProject } from '@slipway/guard/worktrees/guard-project';
import { primaryWith } from '@slipway/guard/worktrees/names';
import { slipwayHome } from '@slipway/system/home';
import { enterHome } from '../home-format.ts';
import { note } from '../output.ts';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function log(event: RunEvent): void {
  if (event.type === 'output') void note(event.text);
  if (event.type === 'notice') void note([event.text, event.nextStep].filter(Boolean).join(' '));
}

/** A signal stops the task, which then takes down what it has half made. A second one ends the program. */
export async function runGuard<Result>(task: (guard: Guard) => Promise<Result>): Promise<Result> {
  await enterHome();
  const stop = new AbortController();
  const onSignal = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    stop.abort(
      new SlipwayError({
        code: 'interrupted',
        message: 'Interrupted.',
        nextStep: 'See what is there with `slipway guard list`.',
      }),
    );
  };
  for (const signal of STOP_SIGNALS) process.once(signal, onSignal);
  try {
    return await withGuard({ home: slipwayHome(), log, signal: stop.signal }, task);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}

export interface RepoOption {
  repo?: string;
}

export async function withWorktree<Result>(
  name: string,
  { repo, isRemoved }: RepoOption & { isRemoved?: boolean },
  task: (project: GuardProject) => Promise<Result>,
): Promise<Result> {
  const primary = await primaryWith(slipwayHome(), name, repo, { isRemoved });
  return runGuard((guard) => withProject(guard, primary, task));
}
