import { SlipwayError, type Problem } from '@slipway/contract/errors';

const DETAIL_CHARACTERS = 1000;
const COMMAND_NOT_FOUND = 127;
const KEPT = 'The work so far is kept.';

function problemFor(status: number | undefined): Problem {
  if (status === 401 || status === 403) {
    return {
      code: 'model-unauthorized',
      message: "The model's API refused the key or login.",
      nextStep: "Restart the runner with a valid API key, or sign in again with the agent's own CLI. Then retry.",
    };
  }
  if (status === 429) {
    return {
      code: 'model-rate-limited',
      message: "The model's rate or usage limit was reached.",
      nextStep: `The ticket goes on by itself when the limit has reset. ${KEPT}`,
    };
  }
  if (status === 529 || status === 503) {
    return {
      code: 'model-overloaded',
      message: "The model's API is overloaded.",
      nextStep: `Retry the ticket in a few minutes. ${KEPT}`,
    };
  }
  if (status === undefined || status >= 500) {
    return {
      code: 'model-unreachable',
      message: "The model's API did not answer.",
      nextStep: `Check the runner's network and the API's base URL, then retry. ${KEPT}`,
    };
  }
  return {
    code: 'model-refused',
    message: `The model's API refused a request with status ${status}.`,
    nextStep: `Mend what it names, then retry. ${KEPT}`,
  };
}

/** `detail` must be masked already. */
const withDetail = (message: string, detail: string): string =>
  `${message} ${detail.length > DETAIL_CHARACTERS ? detail.slice(0, DETAIL_CHARACTERS).replace(/\S*$/, '…') : detail}`.trim();

/** The ticket waits, and does not fail. */
export class RateLimited extends SlipwayError {
  constructor(
    problem: Problem,
    /** Undefined if the API did not say. */
    readonly resetAt: Date | undefined,
  ) {
    super(problem);
  }
}

/** The same failure reads the same for every agent. No status means that there was no reply. */
export function modelFailure(status: number | undefined, detail = '', resetAt?: Date): SlipwayError {
  const general = problemFor(status);
  const problem = { ...general, message: withDetail(general.message, detail) };
  return status === 429 ? new RateLimited(problem, resetAt) : new SlipwayError(problem);
}

export const budgetExhausted = (budgetUsd: number): SlipwayError =>
  new SlipwayError({
    code: 'budget-exhausted',
    message: `The run reached its budget of $${budgetUsd}.`,
    nextStep: `Retry to go on with a fresh budget, or raise limits.usd in the project's settings. ${KEPT}`,
  });

export const agentFailed = (message: string, detail = ''): SlipwayError =>
  new SlipwayError({
    code: 'agent-failed',
    message: withDetail(message, detail),
    nextStep: 'Read the transcript, then retry the ticket. Its files are kept.',
  });

/** For an agent's process that ended with no answer. */
export function programFailed(title: string, code: number, complaint: string): SlipwayError {
  const lastWords =
    complaint.length > DETAIL_CHARACTERS ? complaint.slice(-DETAIL_CHARACTERS).replace(/^\S*/, '…') : complaint;
  const failure = agentFailed(`${title} exited with code ${code} and gave no answer.`, lastWords);
  return code === COMMAND_NOT_FOUND ? programMissing(failure.message) : failure;
}

export const commandFailed = (code: number, lastLine: string | undefined): SlipwayError => {
  const failure = agentFailed(
    `The agent's command exited with code ${code}${lastLine ? ':' : '.'}`,
    lastLine?.slice(0, 500),
  );
  return code === COMMAND_NOT_FOUND ? programMissing(failure.message) : failure;
};

const programMissing = (message: string): SlipwayError =>
  new SlipwayError({
    code: 'agent-missing',
    message,
    nextStep: "Install the program on the runner's PATH, or list its folder under `mounts` in runner.yml. Then retry.",
  });
