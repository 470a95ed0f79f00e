import { useQuery } from '@tanstack/react-query';
import { Link, Navigate, useLocation } from '@tanstack/react-router';
import { Button, buttonClass } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { Loading } from '../../components/loaded.tsx';
import { NewPasswordField } from '../../components/new-password-field.tsx';
import { api } from '../../lib/api.ts';
import { Entrance } from './entrance.tsx';
import { methodsQuery, OidcButton } from './oidc-button.tsx';
import { useSignIn } from './session.ts';

export function InvitationPage() {
  const code = useLocation({ select: ({ hash }) => hash });
  const accept = useSignIn((password: string) => api('POST /invitations/accept', { body: { code, password } }));
  const { data: methods } = useQuery(methodsQuery);
  const { data: invitation, error } = useQuery({
    queryKey: ['invitation', code],
    queryFn: () => api('POST /invitations/read', { body: { code } }),
    enabled: accept.isIdle,
  });

  if (accept.isSuccess) return <Navigate to="/" replace />;
  if (error) {
    return (
      <Entrance title="Join" heading="Join Slipway">
        <Failure error={error} />
        <Link to="/" className={buttonClass()}>
          Sign in
        </Link>
      </Entrance>
    );
  }
  if (!invitation) return <Loading />;

  const { email, role, invitedBy, isReset } = invitation;
  return (
    <Entrance title={isReset ? 'Password' : 'Join'} heading={isReset ? 'Set a new password' : 'Join Slipway'}>
      {!isReset && (
        <p className="text-muted">
          {invitedBy} has invited you as {role === 'admin' ? 'an' : 'a'} {role}.
        </p>
      )}
      {!isReset && methods?.oidc && <OidcButton provider={methods.oidc} />}
      <Form
        className="card space-y-3 p-4 text-left"
        busy={accept.isPending}
        onSubmit={(field) => accept.mutate(field('password') ?? '')}
      >
        <Field label="Email">
          <input value={email} readOnly autoComplete="username" />
        </Field>
        <NewPasswordField />
        <Failure error={accept.error} />
        <Button type="submit" variant="primary" className="w-full" disabled={accept.isPending}>
          {isReset ? 'Set password' : 'Join'}
        </Button>
      </Form>
    </Entrance>
  );
}
