import type { Destination, DestinationKind, NoticeEvent } from '@slipway/contract/api/notifications';
import { eventLabels } from '@slipway/contract/notification-text';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Choices } from '../../components/choices.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { ShownOnce } from '../../components/shown-once.tsx';
import { api } from '../../lib/api.ts';
import { useDestinationChange } from './api.ts';

const EVENTS: NoticeEvent[] = ['needs_you', 'ready_for_review', 'failed'];

const hints: Record<DestinationKind, string> = {
  slack: 'In Slack, add an incoming webhook to an app, choose its channel, and copy its address.',
  webhook: 'It gets JSON by POST, signed as Standard Webhooks describes.',
};

interface DestinationDialogProps {
  /** Without one, it adds one. */
  destination?: Destination;
  projects: string[];
  onClose: () => void;
}

export function DestinationDialog({ destination, projects, onClose }: DestinationDialogProps) {
  const [kind, setKind] = useState(destination?.kind ?? 'slack');
  const save = useDestinationChange((field: (name: string) => string | undefined) => {
    const [url, project, events] = [field('url')?.trim(), field('project'), EVENTS.filter(field)];
    if (!destination)
      return api('POST /destinations', {
        body: { kind, name: field('name')?.trim() ?? '', url: url ?? '', project, events },
      });
    const body = { url, project: project ?? null, events, newSecret: Boolean(field('newSecret')) };
    return api('PATCH /destinations/:name', { params: { name: destination.name }, body });
  });
  const secret = save.data?.secret;

  return (
    <Dialog title={destination ? `Change ${destination.name}` : 'Add a destination'} onClose={onClose}>
      {secret ? (
        <div className="space-y-4 text-right *:text-left">
          <ShownOnce label="Signing secret" value={secret}>
            Give this signing secret to the receiver now. It is not shown again.
          </ShownOnce>
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </div>
      ) : (
        <Form
          className="space-y-4"
          busy={save.isPending}
          onSubmit={(field) => save.mutate(field, { onSuccess: (saved) => saved.secret ?? onClose() })}
        >
          {!destination && (
            <>
              <Choices<DestinationKind>
                label="Kind"
                value={kind}
                onChange={setKind}
                choices={[
                  ['slack', 'Slack'],
                  ['webhook', 'Webhook'],
                ]}
              />
              <Field label="Name">
                <input name="name" required data-autofocus maxLength={64} placeholder="team-channel" {...verbatim} />
              </Field>
            </>
          )}
          <Field
            label="Address"
            hint={destination ? `Leave it empty to keep the one at ${destination.host}.` : hints[kind]}
          >
            <input
              name="url"
              type="url"
              required={!destination}
              placeholder={kind === 'slack' ? 'https://hooks.slack.com/services/…' : 'https://…'}
              {...verbatim}
            />
          </Field>
          <Field label="Tickets of">
            <select name="project" defaultValue={destination?.project ?? ''}>
              <option value="">All projects</option>
              {[...new Set([...projects, destination?.project])].map(
                (name) => name && <option key={name}>{name}</option>,
              )}
            </select>
          </Field>
          <fieldset className="flex flex-wrap gap-x-5 gap-y-2">
            <legend className="mb-1.5 text-xs font-medium">Events</legend>
            {EVENTS.map((event) => (
              <label key={event} className="flex items-center gap-2">
                <input type="checkbox" name={event} defaultChecked={destination?.events.includes(event) ?? true} />
                {eventLabels[event]}
              </label>
            ))}
          </fieldset>
          {destination?.kind === 'webhook' && (
            <label className="flex items-center gap-2">
              <input type="checkbox" name="newSecret" /> Replace the signing secret. The old one stops at once.
            </label>
          )}
          <Failure error={save.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" disabled={save.isPending}>
              {destination ? 'Save' : 'Add'}
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
