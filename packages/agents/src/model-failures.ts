import { SlipwayError, type Problem } from '@slipway/contract/errors';

const DETAIL_CHARACTERS = 1000;
const KEPT = 'The work so far is kept.';

function problemFor(status: number | undefined): Problem {
  if (status === 401 || status === 403) {
    return {
      code: 'model-unauthorized',
      message: "The model's API refused the key or login.",
      nextStep: 'Restart Slipway with a valid ANTHROPIC_API_KEY, or sign in again with `claude`. Then retry.',
    };
  }
  if (status === 429) {
    return {
      code: 'model-rate-limited',
      message: "The model's rate or usage limit was reached.",
      nextStep: `Retry the ticket when the limit has reset. ${KEPT}`,
    };
  }
  if (status === 529) {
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
      nextStep: `Check the runner's network and ANTHROPIC_BASE_URL, then retry. ${KEPT}`,
    };
  }
  return {
    code: 'model-refused',
    message: `The model's API refused a request with status ${status}.`,
    nextStep: `Mend what it names, then retry. ${KEPT}`,
  };
}

/** The same failure reads the same for every agent. No status means that there was no reply. */
export function modelFailure(status: number | undefined, detail = ''): SlipwayError {
  const problem = problemFor(status);
  // Cut between words, since half of a secret would not be masked.
  const shown = detail.length > DETAIL_CHARACTERS ? detail.slice(0, DETAIL_CHARACTERS).replace(/\S*$/, '…') : detail;
  return new SlipwayError({ ...problem, message: `${problem.message} ${shown}`.trim() });
}

export const budgetExhausted = (budgetUsd: number): SlipwayError =>
  new SlipwayError({
    code: 'budget-exhausted',
    message: `The run reached its budget of $${budgetUsd}.`,
    nextStep: `Retry to go on with a fresh budget, or raise limits.usd in the project's settings. ${KEPT}`,
  });
