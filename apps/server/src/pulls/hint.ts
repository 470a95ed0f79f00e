import { readPullHint } from '@slipway/connectors/pull-hints';
import type { Context } from '../context.ts';

/** Between reads that hints ask for. */
const HINT_GAP_MS = 5000;

/**
 * For a verified delivery from a code host. Nothing in it is believed: the project's pull requests are read again.
 * False if it is about no pull request, review or CI job.
 */
export function hintPullRequests({ signals }: Context, projectId: number, payload: unknown): boolean {
  if (!readPullHint(payload)) return false;
  signals.emit('pullHint', projectId, 'webhook');
  return true;
}

/** A webhook that comes soon after a read still gets one of its own. A person's look does not. */
export function onPullHint({ signals, background }: Context, reader: string, read: (projectId: number) => void): void {
  signals.on('pullHint', (projectId, cause) =>
    background.throttle(`${reader} of project ${projectId}`, HINT_GAP_MS, () => read(projectId), {
      mayDrop: cause === 'view',
    }),
  );
}
