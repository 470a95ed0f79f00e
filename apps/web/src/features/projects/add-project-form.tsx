import type { Project } from '@slipway/contract/api/projects';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { useAddProject } from './api/change-projects.ts';
import { HostingFields, readHosting } from './hosting-fields.tsx';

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
            ...readHosting(field),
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
          <HostingFields />
        </div>
      </details>
      <Failure error={add.error} />
      <Button type="submit" variant="primary" disabled={add.isPending}>
        {add.isPending ? 'Reading the repository…' : 'Add project'}
      </Button>
    </Form>
  );
}
