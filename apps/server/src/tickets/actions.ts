import type { RouteRequest } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';
import { waitAtMost } from '../background.ts';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { refreshPullRequests } from '../pulls/refresh.ts';
import { appendToTranscript } from '../transcripts/append.ts';
import { changeTicket } from './change.ts';

const REFRESH_WAIT_MS = 3000;
const STEER_WAIT_MS = 3000;

/** Polling may not have seen a merge yet, and nothing may start after one. A slow code host does not block this. */
export function catchUp(context: Context, id: number): Promise<void> {
  const refresh = context.background.run('refresh a pull request', () => refreshPullRequests(context, id));
  return waitAtMost(REFRESH_WAIT_MS, refresh);
}

export async function actOnTicket(
  context: Context,
  id: number,
  event: 'start' | 'cancel' | 'retry' | 'decline',
  actor: string,
): Promise<void> {
  if (event === 'retry' || event === 'decline') await catchUp(context, id);
  await changeTicket(context, id, ({ apply }) => apply(event, { actor }));
}

/** Without `startsRun` the message only steers a live run, or waits for the next. */
export async function replyToTicket(
  context: Context,
  id: number,
  text: string,
  actor: string,
  { source, startsRun = true }: { source?: string; startsRun?: boolean } = {},
): Promise<void> {
  const { db, fleet, live, background } = context;
  if (startsRun) await catchUp(context, id);
  const { message, total, ticket } = await changeTicket(context, id, async ({ tx, ticket, apply }) => {
    if (startsRun) await apply('reply', { actor, note: 'Replied' });
    const event = { type: 'message', role: 'person', text } as const;
    return {
      ticket,
      message: await tx.message.create({ data: { ticketId: id, text, source }, select: { id: true } }),
      total: await appendToTranscript(tx, id, [{ at: Date.now(), event }]),
    };
  });
  live.publish({ type: 'transcript', key: ticket.key, total });

  // A message that is not steered into this run is read by the next claim.
  const run = ticket.liveRun;
  const runner = run?.state === 'running' && !run.stopping && fleet.find(run.runnerId);
  if (!runner) return;
  const steering = background.run('steer a run', async () => {
    const { delivered } = await runner.call('steerRun', { runId: run.id, attempt: run.attempt, text });
    if (delivered)
      await db.message.updateMany({ where: { ...message, state: 'undelivered' }, data: { state: 'delivered' } });
  });
  await waitAtMost(STEER_WAIT_MS, steering);
}

export async function approveFindings(
  context: Context,
  id: number,
  { fingerprints, reason }: RouteRequest<'POST /tickets/:key/approve'>['body'],
  actor: string,
): Promise<void> {
  await catchUp(context, id);
  await changeTicket(context, id, async ({ ticket, update, apply }) => {
    const asked = new Set(fingerprints);
    const chosen = (ticket.findings as Finding[]).filter(({ fingerprint }) => asked.has(fingerprint));
    const listed = chosen.map(({ kind, path }) => (path === null ? kind : `${kind} ${path}`)).join(', ');
    await apply('approve', { actor, note: `Approved ${listed}${reason ? `. Reason: ${reason}` : ''}` });

    if (new Set(chosen.map(({ fingerprint }) => fingerprint)).size < asked.size) {
      throw new SlipwayError({
        code: 'unknown-finding',
        message: `Not every fingerprint is among the findings of ${ticket.key}. The work may have changed.`,
        nextStep: 'Read the ticket again, and approve its present findings.',
      });
    }
    if (!reason && chosen.some(({ kind }) => kind === 'secret')) {
      throw invalidRequest('Waiving a secret needs a reason.', 'Say why it is safe to push.');
    }
    update({ approved: [...new Set([...(ticket.approved as string[]), ...asked])] });
  });
}
