import { ROLES, type Role } from '@slipway/contract/roles';
import { useQuery } from '@tanstack/react-query';
import { Mail } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { formatDay } from '../../components/moment.tsx';
import { api } from '../../lib/api.ts';
import { invitationsQuery, usePeopleChange } from './api.ts';
import { ShownOnce } from '../../components/shown-once.tsx';

const roleLabels: Record<Role, string> = { viewer: 'Viewer', member: 'Member', admin: 'Admin' };

export const roleOptions = ROLES.map((role) => (
  <option key={role} value={role}>
    {roleLabels[role]}
  </option>
));

export function Invitations() {
  const { data: invitations = [], error } = useQuery(invitationsQuery);
  const invite = usePeopleChange((body: { email: string; role: Role }) => api('POST /invitations', { body }));
  const withdraw = usePeopleChange((email: string) => api('DELETE /invitations/:email', { params: { email } }));
  return (
    <div className="space-y-4">
      <Form
        className="flex flex-wrap items-end gap-3"
        busy={invite.isPending}
        onSubmit={(field, form) =>
          invite.mutate({ email: field('email') ?? '', role: field('role') as Role }, { onSuccess: () => form.reset() })
        }
      >
        <Field label="Email" className="grow basis-56">
          <input name="email" type="email" required {...verbatim} />
        </Field>
        <Field label="Role">
          <select name="role" defaultValue="member">
            {roleOptions}
          </select>
        </Field>
        <Button type="submit" variant="primary" disabled={invite.isPending}>
          Invite
        </Button>
      </Form>
      <Failure error={invite.error ?? withdraw.error ?? error} />
      {invite.data && invitations.some(({ email }) => email === invite.data.email) && (
        <ShownOnce label="Invitation link" value={invite.data.url}>
          {`Send this link to ${invite.data.email}. It works once, and is not shown again.`}
        </ShownOnce>
      )}
      <ul aria-label="Open links" className="divide-y rounded-md border empty:hidden">
        {invitations.map(({ email, role, invitedBy, expiresAt }) => (
          <li key={email} className="flex items-center gap-2.5 py-1.5 pr-1 pl-3">
            <Mail className="text-muted" />
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{email}</span>
              <span className="text-xs text-muted">
                {roleLabels[role]} · from {invitedBy} · until {formatDay(expiresAt)}
              </span>
            </span>
            <Button variant="quiet" aria-label={`Withdraw ${email}`} onClick={() => withdraw.mutate(email)}>
              Withdraw
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
