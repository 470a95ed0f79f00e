import type { CodeHost, PullRequestStatus } from '@slipway/connectors/code-host';
import type { Context } from '../context.ts';

export interface PullChange {
  ticketId: number;
  host: CodeHost;
  status: PullRequestStatus;
}

/**
 * Awaited by the project's poller for an open pull request, whenever its status or its ticket's state or head differs
 * from when this last resolved. It must be repeatable: a server that starts to lead is told of all of them.
 */
export function onPullChanged(_context: Context, _change: PullChange): Promise<void> {
  return Promise.resolve();
}
