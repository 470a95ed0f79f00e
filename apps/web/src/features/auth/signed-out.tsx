import { Failure } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { PageTitle } from '../../components/page.tsx';

const COMMAND = 'slipway sign-in';

export function SignedOut({ error }: { error?: unknown }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 px-5 pb-24 text-center">
      <PageTitle>Sign in</PageTitle>
      <img src="/icon.svg" alt="" className="mx-auto size-10" />
      <h1 className="text-xl font-semibold tracking-tight">Sign in to Slipway</h1>
      <Failure error={error} />
      <p className="text-muted">Run this where Slipway runs, then open the link that it prints. A link works once.</p>
      <div className="card flex items-center justify-between py-2 pr-2 pl-3.5">
        <code>{COMMAND}</code>
        <CopyButton text={COMMAND} label="Copy the command" />
      </div>
    </main>
  );
}
