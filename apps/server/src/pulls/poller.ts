import type { PullRequestStatus } from '@slipway/connectors/code-host';
import type { ProjectSettings } from '@slipway/contract/settings';
import type { Context } from '../context.ts';
import { onPullChanged } from './changed.ts';
import { onPullHint } from './hint.ts';
import { refreshProject, type OpenPullListener } from './refresh.ts';

/** GitHub works out a conflict only once it has been asked, so that takes two polls. Both fit in a minute. */
export const POLL_MS = 25_000;

interface Told {
  facts: string;
  mergeability: PullRequestStatus['mergeability'];
}

/** Follows pull requests, with one poller for each project on the server that leads. */
export function startPullPoller(context: Context, pollMs = POLL_MS): void {
  const { db, background } = context;
  /** What `onPullChanged` has dealt with, by project and ticket. */
  const told = new Map<number, Map<number, Told>>();

  async function pollOnce(projectId: number): Promise<void> {
    const known = told.get(projectId);
    const current = new Map<number, Told>();
    const listener: OpenPullListener = async ({ id, state, head }, host, status, { settings }) => {
      const { mergeability, ...rest } = status;
      const { trusted, followUps } = settings as ProjectSettings;
      const facts = JSON.stringify([state, head, rest, trusted, followUps]);
      const last = known?.get(id);
      // Whenever the target moves, every pull request is `unknown` for a moment. That alone is no news.
      if (last?.facts === facts && [last.mergeability, 'unknown'].includes(mergeability)) return;
      await onPullChanged(context, { ticketId: id, host, status });
      current.set(id, { facts, mergeability });
    };
    const followed = new Set(await refreshProject(context, projectId, { listener }));
    for (const [id, mark] of known ?? []) if (followed.has(id) && !current.has(id)) current.set(id, mark);
    told.set(projectId, current);
  }

  // A slow project holds up no other.
  const poll = (projectId: number): void =>
    background.coalesce(`poll project ${projectId}'s pull requests`, () => pollOnce(projectId));

  onPullHint(context, 'tickets', poll);
  background.repeat('poll pull requests', pollMs, async () => {
    const projects = await db.ticket.groupBy({ by: ['projectId'], where: { followed: true } });
    for (const { projectId } of projects) poll(projectId);
  });
}
