import type { Project } from '@slipway/contract/api/projects';
import { KeyRound } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { useRemoveSecret, useSaveSecret } from './api/change-projects.ts';
import { SaveRow } from './save-row.tsx';

type Scope = Project['secrets'][number]['scope'];
const scopeLabels: Record<Scope, string> = { setup: 'Setup only', run: 'Runs, agent included' };

export function Secrets({ project }: { project: Project }) {
  const save = useSaveSecret(project.name);
  const remove = useRemoveSecret(project.name);
  return (
    <div className="space-y-4">
      <ul className="divide-y rounded-md border empty:hidden">
        {project.secrets.map(({ name, scope }) => (
          <li key={name} className="flex items-center gap-2 py-1 pr-1 pl-3">
            <KeyRound className="text-muted" />
            <code className="min-w-0 flex-1 text-xs">{name}</code>
            <Badge>{scopeLabels[scope]}</Badge>
            <ConfirmButton
              variant="quiet"
              aria-label={`Remove ${name}`}
              disabled={remove.isPending}
              question={`Remove ${name}?`}
              effect="Its value cannot be read back."
              action="Remove secret"
              onConfirm={() => remove.mutate(name)}
            >
              Remove
            </ConfirmButton>
          </li>
        ))}
      </ul>
      <Failure error={remove.error} />
      <Form
        className="space-y-3"
        busy={save.isPending}
        onInput={() => save.isSuccess && save.reset()}
        onSubmit={(field, form) =>
          save.mutate(
            { secret: field('secret')?.trim() ?? '', value: field('value') ?? '', scope: field('scope') as Scope },
            { onSuccess: () => form.reset() },
          )
        }
      >
        <div className="grid gap-3 sm:grid-cols-3">
          <Field label="Variable">
            <input name="secret" required placeholder="NPM_TOKEN" {...verbatim} />
          </Field>
          <Field label="Value">
            {/* A password field would drop the line breaks of a key file. */}
            <textarea
              name="value"
              required
              rows={1}
              className="resize-none [-webkit-text-security:disc]"
              {...verbatim}
            />
          </Field>
          <Field label="Given to">
            <select name="scope">
              {Object.entries(scopeLabels).map(([scope, label]) => (
                <option key={scope} value={scope}>
                  {label}
                </option>
              ))}
            </select>
          </Field>
        </div>
        <SaveRow label="Save secret" mutation={save} />
      </Form>
    </div>
  );
}
