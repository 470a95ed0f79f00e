import type { Ticket } from '@slipway/contract/api/tickets';
import { splitKeys } from '@slipway/contract/relation-text';
import { X } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Form, verbatim } from '../../components/form.tsx';
import { useCan } from '../../lib/session.tsx';
import { Section } from '../tickets/facts.tsx';
import { useAddBlockers, useRemoveBlocker } from './api.ts';
import { BlockerBadge, BlockerLink } from './blocker.tsx';
import { canWait } from './can-wait.ts';

/** With the way out of a dropped blocker, so it also serves as the answer in the inbox. */
export function BlockerList({ ticket }: { ticket: Ticket }) {
  const remove = useRemoveBlocker(ticket.key);
  const canChange = useCan('member') && canWait(ticket);
  return (
    <>
      <ul className="space-y-2 empty:hidden">
        {ticket.blockers.map((blocker) => {
          const action = { disabled: remove.isPending, onClick: () => remove.mutate(blocker.key) };
          return (
            <li key={blocker.key} className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <div className="min-w-0 flex-1 basis-32">
                <div className="flex items-center gap-2">
                  <BlockerLink blocker={blocker} />
                  <BlockerBadge blocker={blocker} />
                </div>
                <p dir="auto" className="truncate text-xs text-muted">
                  {blocker.title}
                </p>
              </div>
              {canChange && blocker.status === 'dropped' && <Button {...action}>Go on without {blocker.key}</Button>}
              {canChange && blocker.status !== 'dropped' && (
                <Button variant="quiet" aria-label={`Remove the blocker ${blocker.key}`} {...action}>
                  <X />
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <Failure error={remove.error} />
    </>
  );
}

export function TicketBlockers({ ticket }: { ticket: Ticket }) {
  const add = useAddBlockers(ticket.key);
  const canChange = useCan('member') && canWait(ticket);
  if (!canChange && ticket.blockers.length === 0) return null;
  return (
    <Section title="Blocked by">
      <BlockerList ticket={ticket} />
      {canChange && (
        <Form
          className="flex gap-2"
          busy={add.isPending}
          onSubmit={(field, form) => add.mutate(splitKeys(field('keys')), { onSuccess: () => form.reset() })}
        >
          <input
            name="keys"
            required
            aria-label="Keys of blockers"
            placeholder="Ticket keys"
            className="control"
            {...verbatim}
          />
          <Button type="submit" disabled={add.isPending}>
            Add blocker
          </Button>
        </Form>
      )}
      <Failure error={add.error} />
    </Section>
  );
}
