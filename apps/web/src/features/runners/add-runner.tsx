import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { Failure, Message } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { api } from '../../lib/api.ts';

export function AddRunner() {
  const invite = useMutation({ mutationFn: () => api('POST /runner-invites', { body: {} }) });
  const { data } = invite;
  return (
    <>
      <Button variant="primary" onClick={() => invite.mutate()}>
        <Plus /> Add a runner
      </Button>
      {(data || invite.error) && (
        <Dialog title="Add a runner" onClose={invite.reset}>
          <Failure error={invite.error} />
          {data && (
            <div className="space-y-3">
              <p>
                Paste this on a machine that has Slipway. It works once, until{' '}
                {new Date(data.expiresAt).toLocaleTimeString([], { timeStyle: 'short' })}, and the runner will be yours.
              </p>
              <div className="flex items-start gap-2 rounded-md bg-inset p-3">
                <code className="min-w-0 flex-1 font-mono text-xs break-all select-all">{data.command}</code>
                <CopyButton text={data.command} label="Copy the command" />
              </div>
              <p className="text-muted">
                <Message text="`slipway runner install` keeps it running as a service. Its `runner.yml` says which projects and whose tickets it takes." />
              </p>
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}
