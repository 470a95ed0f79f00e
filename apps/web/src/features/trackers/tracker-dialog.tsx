import type { Project } from '@slipway/contract/api/projects';
import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Tracker } from '@slipway/contract/api/trackers';
import { defaultTrackerSettings, TRACKER_KINDS, trackerNames, type TrackerKind } from '@slipway/contract/tracker-names';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Form } from '../../components/form.tsx';
import { api } from '../../lib/api.ts';
import { useTrackerChange } from './api.ts';
import { readTrackerFields, TrackerFields } from './tracker-fields.tsx';

export type Saved = RouteResponse<'PUT /projects/:name/trackers/:kind'>;

interface DialogProps {
  projects: Project[];
  connected: Tracker[];
  /** Undefined for a new one. */
  tracker: Tracker | undefined;
  onSaved: (saved: Saved) => void;
  onClose: () => void;
}

async function saveTrusted(name: string, text = ''): Promise<void> {
  const trusted = text.split(/[\s,;]+/).filter(Boolean);
  const { settings } = await api('GET /projects/:name', { params: { name } });
  if (trusted.join() === (settings.trusted ?? []).join()) return;
  await api('PATCH /projects/:name', { params: { name }, body: { settings: { ...settings, trusted } } });
}

export function TrackerDialog({ projects, connected, tracker, onSaved, onClose }: DialogProps) {
  const [name, setName] = useState(tracker?.project ?? projects[0]?.name ?? '');
  const [chosen, setChosen] = useState(tracker?.kind);
  const project = projects.find((one) => one.name === name);
  const kind = chosen ?? (project && project.codeHost !== 'git' ? project.codeHost : 'linear');
  const known = connected.find((one) => one.project === name && one.kind === kind);
  const save = useTrackerChange(async (field: (name: string) => string | undefined) => {
    // First, so that the first poll knows whom to trust.
    if (kind !== 'generic') await saveTrusted(name, field('trusted'));
    onSaved(
      await api('PUT /projects/:name/trackers/:kind', { params: { name, kind }, body: readTrackerFields(field) }),
    );
    onClose();
  });

  return (
    <Dialog title={tracker ? `Change ${trackerNames[kind]} for ${name}` : 'Connect a tracker'} onClose={onClose}>
      <Form className="space-y-4" busy={save.isPending} onSubmit={(field) => save.mutate(field)}>
        {!tracker && (
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label="Project">
              <select data-autofocus value={name} onChange={({ target }) => setName(target.value)}>
                {projects.map((one) => (
                  <option key={one.name}>{one.name}</option>
                ))}
              </select>
            </Field>
            <Field label="Tracker" hint={known && 'It is connected already, so this changes it.'}>
              <select value={kind} onChange={({ target }) => setChosen(target.value as TrackerKind)}>
                {TRACKER_KINDS.map((one) => (
                  <option key={one} value={one}>
                    {one === 'gitea' ? 'Gitea or Forgejo' : trackerNames[one]}
                  </option>
                ))}
              </select>
            </Field>
          </div>
        )}
        {project && (
          <TrackerFields
            key={`${name} ${kind}`}
            kind={kind}
            project={project}
            settings={known ?? defaultTrackerSettings(kind)}
          />
        )}
        <Failure error={save.error} />
        <Button type="submit" variant="primary" disabled={save.isPending}>
          {known ? 'Save and test' : 'Connect and test'}
        </Button>
      </Form>
    </Dialog>
  );
}
