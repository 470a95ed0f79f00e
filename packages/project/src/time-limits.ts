import { SlipwayError } from '@slipway/contract/errors';

const MINUTE_MS = 60_000;

export const outOfTime = (minutes: number): SlipwayError =>
  new SlipwayError({
    code: 'out-of-time',
    message: `The run was ended at its time limit of ${minutes} minutes.`,
    nextStep:
      "Retry to go on from where it stopped, or raise limits.minutes in the project's settings. Its files are kept.",
  });

export const agentHung = (minutes: number): SlipwayError =>
  new SlipwayError({
    code: 'agent-hung',
    message: `The agent was ended after ${minutes} minutes without output or a call to its model.`,
    nextStep:
      "Retry to go on from where it stopped, or raise limits.idleMinutes in the project's settings. Its files are kept.",
  });

export const afterMinutes = (minutes: number, act: () => void): NodeJS.Timeout => setTimeout(act, minutes * MINUTE_MS);

export async function withTimeLimit<Result>(
  minutes: number,
  cancelled: AbortSignal,
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const limit = new AbortController();
  const timer = afterMinutes(minutes, () => limit.abort(outOfTime(minutes)));
  try {
    return await task(AbortSignal.any([cancelled, limit.signal]));
  } finally {
    clearTimeout(timer);
  }
}
