import type { TicketPlan } from '@slipway/contract/steps';
import { useQuery } from '@tanstack/react-query';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Form } from '../../components/form.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { useDraft } from '../../lib/draft.ts';
import { Only } from '../../lib/session.tsx';
import { useApprovePlan } from './api/change-ticket.ts';
import { planQuery } from './api/get-ticket.ts';

function PlanForm({ ticketKey, plan: { id, text } }: { ticketKey: string; plan: TicketPlan }) {
  // An edit is kept behind a mark, so that an emptied box still counts as one.
  const [draft, setDraft] = useDraft(`plan.${ticketKey}.${id}`);
  const edit = draft ? draft.slice(1) : undefined;
  const setEdit = (next: string | undefined): void => setDraft(next === undefined ? '' : `=${next}`);
  const approve = useApprovePlan(ticketKey);
  return (
    <Form className="space-y-2.5" busy={approve.isPending} onSubmit={() => approve.mutate({ id, text: edit })}>
      {edit === undefined ? (
        <Markdown text={text} />
      ) : (
        <textarea
          required
          autoFocus
          aria-label="Plan"
          value={edit}
          onChange={({ target }) => setEdit(target.value)}
          className="control field-sizing-content min-h-28"
        />
      )}
      <Failure error={approve.error} />
      <Only role="member">
        <div className="sticky bottom-2 flex flex-wrap justify-end gap-2">
          <Button type="submit" variant="primary" disabled={approve.isPending}>
            {edit === undefined ? 'Approve plan' : 'Approve my version'}
          </Button>
          <Button onClick={() => setEdit(edit === undefined ? text : undefined)}>
            {edit === undefined ? 'Edit plan' : 'Drop my edits'}
          </Button>
        </div>
      </Only>
    </Form>
  );
}

export function PlanApproval({ ticketKey }: { ticketKey: string }) {
  return (
    <Loaded query={useQuery(planQuery(ticketKey))}>
      {({ plan }) => plan && <PlanForm key={plan.id} ticketKey={ticketKey} plan={plan} />}
    </Loaded>
  );
}
