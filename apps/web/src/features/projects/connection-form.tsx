import type { Project } from '@slipway/contract/api/projects';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { ConnectionChecks } from '../../components/connection-checks.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { testConnection, updateProject, useProjectMutation } from './api/change-projects.ts';
import { HostingFields, readHosting } from './hosting-fields.tsx';
import { SaveRow } from './save-row.tsx';

type Change = Parameters<typeof updateProject>[1];

export function ConnectionForm({ project }: { project: Project }) {
  // A save makes the fields anew, which empties those that held a secret.
  const [saves, setSaves] = useState(0);
  const update = useProjectMutation((body: Change) => updateProject(project.name, body));
  const test = useMutation({ mutationFn: () => testConnection(project.name) });
  function save(change: Change): void {
    test.reset();
    update.mutate(change, { onSuccess: () => setSaves(saves + 1) });
  }
  return (
    <Form
      className="space-y-3"
      busy={update.isPending}
      onInput={() => update.isSuccess && update.reset()}
      onSubmit={(field) => {
        const hosting = readHosting(field);
        save({ ...hosting, apiUrl: hosting.apiUrl ?? null, target: field('target') });
      }}
    >
      <div key={saves} className="grid gap-3 sm:grid-cols-2">
        <Field label="Target branch" hint="Tickets start from it, and pull requests aim at it.">
          <input key={project.target} name="target" required defaultValue={project.target} {...verbatim} />
        </Field>
        <HostingFields project={project} />
      </div>
      <SaveRow label="Save connection" mutation={update}>
        <Button disabled={test.isPending || update.isPending} onClick={() => test.mutate()}>
          {test.isPending ? 'Testing…' : 'Test connection'}
        </Button>
        {(project.hasToken || project.appId) && (
          <Button variant="quiet" disabled={update.isPending} onClick={() => save({ token: null, app: null })}>
            {project.appId ? 'Remove App' : 'Remove token'}
          </Button>
        )}
      </SaveRow>
      <Failure error={test.error} />
      {test.data && <ConnectionChecks checks={test.data.checks} />}
    </Form>
  );
}
