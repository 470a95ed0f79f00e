import type { Ticket } from '@slipway/contract/api/tickets';
import type { Finding } from '@slipway/contract/work';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { Only } from '../../lib/session.tsx';
import { useApprove } from './api/change-ticket.ts';

const kindLabels: Record<Finding['kind'], string> = {
  'protected-path': 'Protected path',
  'every-push': 'Every push',
  secret: 'Secret',
};

export function Findings({ ticket: { key, findings } }: { ticket: Ticket }) {
  const approve = useApprove(key);
  const hasSecret = findings.some(({ kind }) => kind === 'secret');
  const fingerprints = findings.map(({ fingerprint }) => fingerprint);

  return (
    <Callout
      tone="warn"
      message="This work needs approval before it is pushed."
      nextStep="Read the changes, then approve them, or reply to have the agent change them."
    >
      <Form
        className="space-y-2.5"
        busy={approve.isPending}
        onSubmit={(field) => approve.mutate({ fingerprints, reason: field('reason') })}
      >
        <ul aria-label="Findings" className="space-y-1.5">
          {findings.map(({ kind, fingerprint, path, detail }) => (
            <li key={`${fingerprint} ${path}`} className="flex flex-wrap items-baseline gap-x-2">
              <Badge tone={kind === 'secret' ? 'bad' : 'warn'}>{kindLabels[kind]}</Badge>
              {path && !detail.includes(path) && <code className="text-xs">{path}</code>}
              <span>{detail}</span>
            </li>
          ))}
        </ul>
        <Failure error={approve.error} />
        <Only role="member">
          <div className="flex flex-wrap items-end gap-2">
            {hasSecret && (
              <Field label="Reason to waive, for the record" className="max-w-md grow basis-56">
                <input
                  name="reason"
                  required
                  maxLength={2000}
                  autoComplete="off"
                  placeholder="Why is this safe to publish?"
                />
              </Field>
            )}
            <Button type="submit" variant="primary" disabled={approve.isPending}>
              {hasSecret ? 'Waive and push' : 'Approve and push'}
            </Button>
          </div>
        </Only>
      </Form>
    </Callout>
  );
}
