import { useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { formatDay } from '../../components/moment.tsx';
import { api } from '../../lib/api.ts';
import { tokensQuery, usePeopleChange } from './api.ts';
import { ShownOnce } from '../../components/shown-once.tsx';

export function Tokens() {
  const { data: tokens = [], error } = useQuery(tokensQuery);
  const create = usePeopleChange((body: { name: string; days: number | null }) => api('POST /tokens', { body }));
  const revoke = usePeopleChange((id: string) => api('DELETE /tokens/:id', { params: { id } }));
  return (
    <div className="space-y-4">
      <Form
        className="flex flex-wrap items-end gap-3"
        busy={create.isPending}
        onSubmit={(field, form) =>
          create.mutate(
            { name: field('name') ?? '', days: Number(field('days')) || null },
            { onSuccess: () => form.reset() },
          )
        }
      >
        <Field label="Name" className="grow basis-56">
          <input name="name" required maxLength={100} placeholder="Laptop" {...verbatim} />
        </Field>
        <Field label="Lasts">
          <select name="days" defaultValue="90">
            <option value="7">7 days</option>
            <option value="90">90 days</option>
            <option value="365">A year</option>
            <option value="">Until revoked</option>
          </select>
        </Field>
        <Button type="submit" variant="primary" disabled={create.isPending}>
          Make token
        </Button>
      </Form>
      <Failure error={create.error ?? revoke.error ?? error} />
      {create.data && tokens.some(({ id }) => id === create.data.id) && (
        <ShownOnce label="New token" value={create.data.token}>
          Copy the token now. It is not shown again.
        </ShownOnce>
      )}
      <ul className="divide-y rounded-md border empty:hidden">
        {tokens.map(({ id, name, usedAt, expiresAt }) => (
          <li key={id} className="flex items-center gap-2.5 py-1.5 pr-1 pl-3">
            <KeyRound className="text-muted" />
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{name}</span>
              <span className="text-xs text-muted">
                {usedAt ? `Last used ${formatDay(usedAt)}` : 'Never used'} · until{' '}
                {expiresAt ? formatDay(expiresAt) : 'revoked'}
              </span>
            </span>
            <ConfirmButton
              variant="quiet"
              aria-label={`Revoke ${name}`}
              question={`Revoke ${name}?`}
              effect="Whatever uses it stops working."
              action="Revoke token"
              onConfirm={() => revoke.mutate(id)}
            >
              Revoke
            </ConfirmButton>
          </li>
        ))}
      </ul>
    </div>
  );
}
