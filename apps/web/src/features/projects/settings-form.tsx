import type { Project } from '@slipway/contract/api/projects';
import { useState } from 'react';
import { stringify } from 'yaml';
import { Form, verbatim } from '../../components/form.tsx';
import { updateProject, useProjectMutation } from './api/change-projects.ts';
import { SaveRow } from './save-row.tsx';

const EXAMPLE = '# For example:\nsetup: npm ci\nchecks: [npm run lint, npm test]\nlimits: { minutes: 60, usd: 10 }';

export function SettingsForm({ project: { name, settings } }: { project: Project }) {
  const [edited, setEdited] = useState<string>();
  const text = edited ?? (Object.keys(settings).length > 0 ? stringify(settings) : '');
  const lines = (text || EXAMPLE).split('\n');
  const save = useProjectMutation(async (yaml: string) => {
    const { parseSettings } = await import('./parse-settings.ts');
    return updateProject(name, { settings: parseSettings(yaml) });
  });

  return (
    <Form
      className="space-y-3"
      busy={save.isPending}
      onSubmit={() => save.mutate(text, { onSuccess: () => setEdited(undefined) })}
    >
      <div className="control flex gap-3 font-mono leading-6 -outline-offset-1 outline-accent focus-within:outline-2">
        <pre aria-hidden className="shrink-0 text-right text-muted select-none">
          {lines.map((_, index) => index + 1).join('\n')}
        </pre>
        <textarea
          aria-label="Settings as YAML"
          wrap="off"
          rows={Math.max(6, lines.length + 1)}
          placeholder={EXAMPLE}
          value={text}
          onChange={({ target }) => {
            setEdited(target.value);
            if (save.isSuccess) save.reset();
          }}
          className="min-w-0 flex-1 resize-none outline-none"
          {...verbatim}
        />
      </div>
      <SaveRow label="Save settings" mutation={save} />
    </Form>
  );
}
