import type { TicketState } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import { encodeNeeds, type StoredNeeds } from '../dispatch/needs.ts';
import { findRunner, wasRemoved } from '../runners/control.ts';
import { catchUp } from './actions.ts';
import { changeTicket } from './change.ts';

const EVENT_THAT_QUEUES: Partial<Record<TicketState, 'start' | 'retry'>> = {
  backlog: 'start',
  failed: 'retry',
  cancelled: 'retry',
};

const refusal = (message: string, nextStep: string) => new SlipwayError({ code: 'wrong-state', message, nextStep });

/** Chooses a ticket's runner, or with null leaves that to dispatch, and queues it. */
export async function assignTicket(context: Context, id: number, name: string | null, actor: string): Promise<void> {
  const chosen = name === null ? undefined : await findRunner(context, name);
  if (chosen?.mode === 'removed') throw wasRemoved(chosen.name);
  await catchUp(context, id);

  await changeTicket(context, id, async ({ tx, ticket, update, endRun, apply }) => {
    const { key, state, hasStarted, liveRun } = ticket;
    const event = EVENT_THAT_QUEUES[state];
    if (!event && state !== 'queued') {
      const nextStep = 'Only a ticket that is in the backlog, queued, failed or cancelled can be assigned.';
      throw refusal(`Cannot assign ${key}: its state is ${state}.`, nextStep);
    }

    const project = await tx.project.findUniqueOrThrow({ where: { id: ticket.projectId } });
    const withPath = ticket.base === 'local' ? project.checkoutRunnerId : project.runnerId;
    const home = hasStarted ? ticket.runnerId : withPath;
    if (chosen && home !== null && home !== chosen.id) {
      const there = context.roster.find(home)?.name;
      throw hasStarted
        ? refusal(`The work of ${key} is on ${there}.`, `Assign it to any free slot. It moves if ${there} is drained.`)
        : refusal(`${key} needs a path that is on ${there}.`, 'Assign it to any free slot: it goes to that runner.');
    }

    const needs = JSON.parse(ticket.needs) as StoredNeeds;
    // A run that no runner has claimed yet was placed by the choice before.
    if (liveRun?.state === 'queued' && !hasStarted && needs.runner !== name) await endRun();
    update({ runnerId: home ?? chosen?.id ?? null, needs: encodeNeeds({ ...needs, runner: name }) });
    if (event) await apply(event, { actor, note: name === null ? undefined : `Assigned to ${name}` });
  });
}
