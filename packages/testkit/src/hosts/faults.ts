import { failure, type ApiReply } from './github/operations.ts';

export type Fault =
  /** The operation takes effect, and then the connection drops. */
  | { kind: 'lose-reply' }
  /** The connection drops half-way through the reply's body. */
  | { kind: 'cut-reply' }
  | { kind: 'hang' }
  | { kind: 'outage'; status?: number }
  | { kind: 'rate-limit'; seconds: number }
  /** Without `seconds`, there is no Retry-After header. */
  | { kind: 'secondary-rate-limit'; seconds?: number }
  /** A list that lags behind a write, and so is empty. */
  | { kind: 'stale-list' };

/** By default a fault meets the next API request of any kind, once. `operation` is GitHub's id, or `graphql`. */
export type PlannedFault = Fault & { operation?: string; times?: number };

/** The reply that takes the place of the operation, if the fault has one. */
export function replyOf(fault: Fault | undefined): ApiReply | undefined {
  switch (fault?.kind) {
    case 'outage':
      return failure(fault.status ?? 502, 'Server Error');
    case 'rate-limit': {
      const reset = String(Math.ceil(Date.now() / 1000 + fault.seconds));
      const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
      return { ...failure(403, 'API rate limit exceeded for user ID 1.'), headers };
    }
    case 'secondary-rate-limit':
      return {
        ...failure(403, 'You have exceeded a secondary rate limit.'),
        headers: fault.seconds === undefined ? {} : { 'retry-after': String(fault.seconds) },
      };
    case 'stale-list':
      return { status: 200, body: [] };
    default:
      return undefined;
  }
}
