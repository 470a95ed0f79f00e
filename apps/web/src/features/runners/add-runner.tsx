import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure, Message } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { api } from '../../lib/api.ts';
import { toggled } from '../../lib/sets.ts';
import { projectsQuery } from '../projects/api/get-projects.ts';

export function AddRunner() {
  const { data: projects = [] } = useQuery(projectsQuery);
  const [only, setOnly] = useState<ReadonlySet<string>>(new Set());
  const invite = useMutation({
    mutationFn: (names: ReadonlySet<string>) =>
      api('POST /runner-invites', { body: { projects: names.size > 0 ? [...names] : undefined } }),
  });
  const inviteFor = (names: ReadonlySet<string>): void => {
    setOnly(names);
    invite.mutate(names);
  };
  const { data } = invite;
  return (
    <>
      <Button variant="primary" onClick={() => inviteFor(new Set())}>
        <Plus /> Add a runner
      </Button>
      {!invite.isIdle && (
        <Dialog title="Add a runner" onClose={invite.reset}>
          <fieldset className="mb-3 flex flex-wrap gap-x-4 gap-y-1 not-has-[input]:hidden">
            <legend className="mb-1 text-muted">It may work on any project, unless you choose some:</legend>
            {projects.map(({ name }) => (
              <label key={name} className="flex items-center gap-1.5">
                <input
                  type="checkbox"
                  className="size-4 accent-action"
                  checked={only.has(name)}
                  onChange={() => inviteFor(toggled(only, name))}
                />
                {name}
              </label>
            ))}
          </fieldset>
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
