import { SlipwayError, type Problem } from '@slipway/contract/errors';

/** An outage or a rate limit: the same call may succeed after `retryAt`. */
export class RetryLaterError extends SlipwayError {
  override readonly name = 'RetryLaterError';
  readonly retryAt: Date;

  constructor(problem: Problem, retryAt: Date, options?: ErrorOptions) {
    super(problem, options);
    this.retryAt = retryAt;
  }
}
