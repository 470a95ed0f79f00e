import { readPullHint } from '@slipway/connectors/pull-hints';
import type { Context } from '../context.ts';

/**
 * For a verified delivery from a code host. Nothing in it is believed: the project's pull requests are read again.
 * False if it is about no pull request, review or CI job.
 */
export function hintPullRequests({ signals }: Context, projectId: number, payload: unknown): boolean {
  if (!readPullHint(payload)) return false;
  signals.emit('pullHint', projectId, 'webhook');
  return true;
}
