import type { RouteInput } from '@slipway/contract/api/routes';
import { useQuery } from '@tanstack/react-query';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Field, Form } from '../../components/form.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { api } from '../../lib/api.ts';
import { Entrance } from './entrance.tsx';
import { methodsQuery, OidcButton } from './oidc-button.tsx';
import { useSignIn } from './session.ts';

const COMMAND = 'slipway sign-in';

function PasswordForm({ onSignedIn }: { onSignedIn?: () => void }) {
  const signIn = useSignIn((body: RouteInput<'POST /session/password'>['body']) =>
    api('POST /session/password', { body }),
  );
  return (
    <Form
      className="card space-y-3 p-4 text-left"
      busy={signIn.isPending}
      onSubmit={(field) =>
        signIn.mutate({ email: field('email') ?? '', password: field('password') ?? '' }, { onSuccess: onSignedIn })
      }
    >
      <Field label="Email">
        <input name="email" type="email" required autoComplete="username" />
      </Field>
      <Field label="Password">
        <input name="password" type="password" required autoComplete="current-password" />
      </Field>
      <Failure error={signIn.error} />
      <Button type="submit" variant="primary" className="w-full" disabled={signIn.isPending}>
        Sign in
      </Button>
    </Form>
  );
}

export function SignedOut({ error, onSignedIn }: { error?: unknown; onSignedIn?: () => void }) {
  return (
    <Entrance title="Sign in" heading="Sign in to Slipway">
      <Failure error={error} />
      <Loaded query={useQuery(methodsQuery)}>
        {({ password, oidc }) => (
          <>
            {oidc && <OidcButton provider={oidc} />}
            {password && <PasswordForm onSignedIn={onSignedIn} />}
            {password || oidc ? (
              <p className="text-xs text-muted">
                On the server's machine, <code className="inline-code">{COMMAND}</code> prints a link.
              </p>
            ) : (
              <>
                <p className="text-muted">
                  Run this where Slipway runs, then open the link that it prints. A link works once.
                </p>
                <div className="card flex items-center justify-between py-2 pr-2 pl-3.5">
                  <code>{COMMAND}</code>
                  <CopyButton text={COMMAND} label="Copy the command" />
                </div>
              </>
            )}
          </>
        )}
      </Loaded>
    </Entrance>
  );
}
