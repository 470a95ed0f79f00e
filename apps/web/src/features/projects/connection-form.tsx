import type { Project } from '@slipway/contract/api/projects';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { updateProject, useProjectMutation } from './api/change-projects.ts';
import { SaveRow } from './save-row.tsx';

export function ConnectionForm({ project }: { project: Project }) {
  const [token, setToken] = useState('');
  const update = useProjectMutation((body: Parameters<typeof updateProject>[1]) => updateProject(project.name, body));
  return (
    <Form
      className="space-y-3"
      busy={update.isPending}
      onInput={() => update.isSuccess && update.reset()}
      onSubmit={(field) =>
        update.mutate(
          { target: field('target'), apiUrl: field('apiUrl'), token: field('token') },
          { onSuccess: () => setToken('') },
        )
      }
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Target branch" hint="Tickets start from it, and pull requests aim at it.">
          <input key={project.target} name="target" required defaultValue={project.target} {...verbatim} />
        </Field>
        <Field
          label="Token"
          hint={
            project.hasToken
              ? 'A token is stored. Type a new one to replace it.'
              : "None is stored, so the machine's own is used."
          }
        >
          <input
            name="token"
            type="password"
            autoComplete="off"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
        </Field>
        {project.codeHost !== 'git' && (
          <Field label="API URL">
            <input
              key={project.apiUrl}
              name="apiUrl"
              inputMode="url"
              defaultValue={project.apiUrl ?? ''}
              {...verbatim}
            />
          </Field>
        )}
      </div>
      <SaveRow label="Save connection" mutation={update}>
        {project.hasToken && (
          <Button variant="quiet" disabled={update.isPending} onClick={() => update.mutate({ token: null })}>
            Remove token
          </Button>
        )}
      </SaveRow>
    </Form>
  );
}
