import type { WorktreeRecord } from '@slipway/worktree/record';
import type { RunContext } from './run-context.ts';

type Answered = WorktreeRecord['answered'];
type Run = Pick<RunContext, 'assignment' | 'lease'>;

/** A run that follows a move has the same task, unless a person has written meanwhile. */
const taskOf = ({ assignment }: Run): string => `${assignment.firstRunId}/${assignment.messages.length}`;

export const answeredBy = (run: Run, answer: string | null): Answered => ({
  runId: run.lease.runId,
  task: taskOf(run),
  answer,
});

/** The answer, if it makes running the agent again needless. */
export const answerFor = (run: Run, answered: Answered): Answered =>
  answered?.runId === run.lease.runId || answered?.task === taskOf(run) ? answered : null;
