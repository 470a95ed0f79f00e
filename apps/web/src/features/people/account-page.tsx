import { useMutation, useQuery } from '@tanstack/react-query';
import { Button } from '../../components/button.tsx';
import { Failure, Message } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { NewPasswordField } from '../../components/new-password-field.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { api } from '../../lib/api.ts';
import { sessionQuery } from '../../lib/session.tsx';
import { Tokens } from './tokens.tsx';

function ChangePassword() {
  const change = useMutation({
    mutationFn: (body: { current: string; password: string }) => api('PUT /password', { body }),
  });
  return (
    <Form
      className="space-y-3"
      busy={change.isPending}
      onSubmit={(field, form) =>
        change.mutate(
          { current: field('current') ?? '', password: field('password') ?? '' },
          { onSuccess: () => form.reset() },
        )
      }
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Present password">
          <input name="current" type="password" required autoComplete="current-password" />
        </Field>
        <NewPasswordField />
      </div>
      <Failure error={change.error} />
      <div className="flex items-center gap-3">
        <Button type="submit" disabled={change.isPending}>
          Change password
        </Button>
        <span role="status" className="text-good">
          {change.isSuccess && 'Changed'}
        </span>
      </div>
    </Form>
  );
}

export function AccountPage() {
  const { data: session } = useQuery(sessionQuery);
  if (!session) return null;
  const { user, email, role, hasPassword } = session;
  const about = `A token acts as you. \`slipway login ${location.origin}\` asks for one.`;
  return (
    <Page title="Your account" subtitle={[user, email ?? 'the local admin', role].join(' · ')}>
      <Panel title="API tokens" about={<Message text={about} />}>
        <Tokens />
      </Panel>
      {hasPassword && (
        <Panel title="Password" about="Changing it signs out your other browsers. Your tokens go on working.">
          <ChangePassword />
        </Panel>
      )}
    </Page>
  );
}
