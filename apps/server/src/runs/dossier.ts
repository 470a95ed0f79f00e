import { createHash } from 'node:crypto';
import { plannedPaths } from '@slipway/contract/agent-text';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { pathPatternsSchema } from '@slipway/contract/relations';
import type { Lease } from '@slipway/contract/runner-protocol';
import type { Evidence, TicketPlan } from '@slipway/contract/steps';
import type { Transaction } from '@slipway/store/database';
import { mustMakeWay } from '../collisions/overlap-gate.ts';
import type { Context } from '../context.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';
import { withLease } from './with-lease.ts';

const NO_EVIDENCE: Evidence = {
  head: null,
  walkthrough: null,
  updates: [],
  checks: [],
  review: null,
  screenshots: [],
  folder: null,
};

export async function readDossier(
  db: Pick<Transaction, 'dossier'>,
  ticketId: number,
): Promise<{ plan: TicketPlan | null; evidence: Evidence }> {
  const row = await db.dossier.findUnique({ where: { ticketId } });
  return { plan: (row?.plan ?? null) as TicketPlan | null, evidence: (row?.evidence ?? NO_EVIDENCE) as Evidence };
}

async function writeDossier({ tx, ticket }: TicketChange, part: { plan: TicketPlan } | { evidence: Evidence }) {
  const ticketId = ticket.id;
  await tx.dossier.upsert({
    where: { ticketId },
    create: { ticketId, ...part },
    update: part,
    select: { ticketId: true },
  });
}

export const saveEvidence = (change: TicketChange, evidence: Evidence): Promise<void> =>
  writeDossier(change, { evidence });

async function savePlan(change: TicketChange, text: string, approval: Pick<TicketPlan, 'approved' | 'approvedBy'>) {
  const id = createHash('sha256').update(text).digest('hex').slice(0, 16);
  const plan = { id, text, paths: plannedPaths(text), ...approval };
  await writeDossier(change, { plan });
  const paths = plan.paths.flatMap((path) => pathPatternsSchema.safeParse([path]).data ?? []);
  change.update({ plannedPaths: paths.slice(0, limits.pathsPerTicket) });
}

export async function reportPlan(
  context: Context,
  runnerId: string,
  { text, needsApproval, ...lease }: Lease & { text: string; needsApproval: boolean },
): Promise<{ mustWait: boolean }> {
  let id: number | undefined;
  await withLease(context, runnerId, lease, (change) => {
    id = change.ticket.id;
    return savePlan(change, text, { approved: !needsApproval, approvedBy: null });
  });
  return { mustWait: id !== undefined && !needsApproval && (await mustMakeWay(context, id)) };
}

export function approvePlan(
  context: Context,
  ticketId: number,
  { id, text }: RouteRequest<'POST /tickets/:key/plan/approve'>['body'],
  actor: string,
): Promise<void> {
  return changeTicket(context, ticketId, async (change) => {
    const { plan } = await readDossier(change.tx, ticketId);
    const isEdited = text !== undefined && text !== plan?.text;
    await change.apply('approve-plan', {
      actor,
      note: isEdited ? 'Edited and approved the plan' : 'Approved the plan',
    });
    if (plan?.id !== id) {
      throw new SlipwayError({
        code: 'wrong-state',
        message: `The plan of ${change.ticket.key} has been rewritten since you read it.`,
        nextStep: 'Read it again, then approve it.',
      });
    }
    await savePlan(change, text ?? plan.text, { approved: true, approvedBy: actor });
  });
}
