import type { CodeHostKind, Project } from '@slipway/contract/api/projects';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { useAddProject } from './api/change-projects.ts';
import { codeHostLabels } from './code-hosts.ts';

export function AddProjectForm({ onAdded }: { onAdded?: (project: Project) => void }) {
  const add = useAddProject();
  return (
    <Form
      className="space-y-3"
      busy={add.isPending}
      onSubmit={(field) =>
        add.mutate(
          {
            source: field('source') ?? '',
            name: field('name')?.trim(),
            target: field('target'),
            codeHost: field('codeHost') as CodeHostKind | undefined,
            apiUrl: field('apiUrl'),
            token: field('token'),
          },
          { onSuccess: (project) => onAdded?.(project) },
        )
      }
    >
      <Field label="Repository" hint="A git URL, or the absolute path of a checkout on the runner's machine.">
        <input name="source" required data-autofocus placeholder="https://github.com/acme/shop.git" {...verbatim} />
      </Field>
      <details>
        <summary className="py-1 text-muted">Name, target branch, code host and token</summary>
        <div className="grid gap-3 pt-2 sm:grid-cols-2">
          <Field label="Name">
            <input name="name" placeholder="The repository's name" {...verbatim} />
          </Field>
          <Field label="Target branch">
            <input name="target" placeholder="The default branch" {...verbatim} />
          </Field>
          <Field label="Code host">
            <select name="codeHost">
              <option value="">Detect from the address</option>
              {Object.entries(codeHostLabels).map(([kind, label]) => (
                <option key={kind} value={kind}>
                  {label}
                </option>
              ))}
            </select>
          </Field>
          <Field label="API URL">
            <input name="apiUrl" inputMode="url" placeholder="For GitHub Enterprise" {...verbatim} />
          </Field>
          <Field
            label="Token"
            className="sm:col-span-2"
            hint="Pushes branches and opens pull requests. Agents never see it. Leave it blank to use the machine's own."
          >
            <input name="token" type="password" autoComplete="off" />
          </Field>
        </div>
      </details>
      <Failure error={add.error} />
      <Button type="submit" variant="primary" disabled={add.isPending}>
        {add.isPending ? 'Reading the repository…' : 'Add project'}
      </Button>
    </Form>
  );
}
