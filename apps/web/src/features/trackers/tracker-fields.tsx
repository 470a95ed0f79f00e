import type { Project } from '@slipway/contract/api/projects';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { TrackerSettings } from '@slipway/contract/api/trackers';
import { isCodeHost, type TrackerKind } from '@slipway/contract/tracker-names';
import type { ComponentProps, ReactNode } from 'react';
import { Field, verbatim } from '../../components/form.tsx';

type ReadField = (name: string) => string | undefined;

const STATES = {
  queued: 'Queued',
  running: 'Running',
  needs_input: 'Needs input',
  in_review: 'In review',
  failed: 'Failed',
  merged: 'Merged',
  declined: 'Declined',
  cancelled: 'Cancelled',
} as const;

export const readTrackerFields = (field: ReadField): RouteInput<'PUT /projects/:name/trackers/:kind'>['body'] => ({
  url: field('url')?.trim() ?? null,
  scope: field('scope') ?? null,
  email: field('email') ?? null,
  token: field('token') ?? (field('removeToken') ? null : undefined),
  secret: field('secret'),
  start: {
    label: field('label'),
    assignee: field('assignee'),
    state: field('state'),
    all: field('all') ? true : undefined,
  },
  states: Object.fromEntries(Object.keys(STATES).map((state) => [state, field(`states.${state}`)])),
  pollSeconds: Number(field('pollSeconds') ?? 0),
  trustMembers: field('trustMembers') !== undefined,
});

function Text({
  label,
  hint,
  value,
  ...props
}: Omit<ComponentProps<'input'>, 'value'> & { label: string; hint?: string; value?: string | number | null }) {
  return (
    <Field label={label} hint={hint}>
      <input defaultValue={value ?? ''} {...verbatim} {...props} />
    </Field>
  );
}

function Check({ name, isOn, children }: { name: string; isOn?: boolean; children: string }) {
  return (
    <label className="col-span-full flex items-center gap-2">
      <input type="checkbox" name={name} defaultChecked={isOn} /> {children}
    </label>
  );
}

function Group({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="font-semibold">{title}</legend>
      {about && <p className="text-xs text-muted">{about}</p>}
      <div className="mt-2 grid gap-3 sm:grid-cols-2">{children}</div>
    </fieldset>
  );
}

interface FieldsProps {
  kind: TrackerKind;
  project: Project;
  settings: TrackerSettings & { hasToken?: boolean };
}

function Access({ kind, project, settings: { url, scope, email, hasToken } }: FieldsProps) {
  const isOwnHost = project.codeHost === kind;
  const tokenHints: Partial<Record<TrackerKind, string>> = {
    linear: 'An API key that may read and write.',
    jira: 'Without one, only webhooks count and nothing is written back.',
  };
  const tokenHint = hasToken
    ? 'One is stored. Leave this empty to keep it.'
    : isOwnHost
      ? "By default the project's."
      : tokenHints[kind];
  return (
    <>
      {isCodeHost(kind) ? (
        <Text
          name="scope"
          label="Repository"
          value={scope}
          placeholder="owner/name"
          required={!isOwnHost}
          hint={isOwnHost ? "By default the project's." : undefined}
        />
      ) : (
        <Text
          name="scope"
          label={kind === 'linear' ? 'Team key' : 'Project key'}
          value={scope}
          required
          hint="For the issue ENG-7 it is ENG."
        />
      )}
      <Text name="token" label="Token" type="password" autoComplete="new-password" hint={tokenHint} />
      {kind === 'jira' && (
        <Text name="url" label="Site" type="url" value={url} placeholder="https://acme.atlassian.net" />
      )}
      {kind === 'jira' && (
        <Text
          name="email"
          label="Email address"
          type="email"
          value={email}
          hint="Of the token's account. Leave it empty for Data Center."
        />
      )}
      {kind !== 'jira' && (url !== null || (isCodeHost(kind) && !isOwnHost)) && (
        <Text name="url" label="API URL" type="url" value={url} hint="For a server of your own." />
      )}
      {hasToken && kind !== 'linear' && <Check name="removeToken">Forget the stored token</Check>}
    </>
  );
}

export function TrackerFields(props: FieldsProps) {
  const { kind, project, settings } = props;
  const { start, states } = settings;
  const [onHost, isGeneric] = [isCodeHost(kind), kind === 'generic'];
  return (
    <>
      {!isGeneric && (
        <div className="grid gap-3 sm:grid-cols-2">
          <Access {...props} />
        </div>
      )}
      <Group title="What starts a ticket" about="Any one of these will do.">
        <Text name="label" label="Label" value={start.label} />
        <Text name="assignee" label="Assignee" value={start.assignee} />
        {!onHost && <Text name="state" label="State" value={start.state} />}
        <Check name="all" isOn={start.all}>
          {isGeneric ? 'Every issue that is sent' : 'Every issue that a trusted person opens'}
        </Check>
      </Group>
      {!isGeneric && (
        <Group title="Who is trusted" about={project.codeHost === kind ? 'Those who can push always are.' : undefined}>
          <div className="col-span-full">
            <Text
              name="trusted"
              label="Trusted people"
              value={project.settings.trusted?.join(', ')}
              hint="Logins, email addresses or account ids, for the whole project."
            />
          </div>
          {!onHost && (
            <Check name="trustMembers" isOn={settings.trustMembers}>
              {kind === 'linear'
                ? 'Every member of the workspace, but no guest'
                : 'Every Jira Cloud account, but no customer'}
            </Check>
          )}
        </Group>
      )}
      <details className="space-y-4">
        <summary className="font-semibold">{isGeneric ? 'Secret' : 'States, polling and secret'}</summary>
        {!isGeneric && (
          <Group
            title="The issue's state"
            about={`For each state of its ticket${onHost ? ': "closed", or a label' : ''}. An empty one changes nothing.`}
          >
            {Object.entries(STATES).map(([state, label]) => (
              <Text key={state} name={`states.${state}`} label={label} value={states[state as keyof typeof STATES]} />
            ))}
          </Group>
        )}
        <div className="grid gap-3 sm:grid-cols-2">
          {!isGeneric && (
            <Text
              name="pollSeconds"
              label="Seconds between polls"
              type="number"
              min={0}
              max={86_400}
              value={settings.pollSeconds}
              hint="0 leaves it to webhooks."
            />
          )}
          <Text
            name="secret"
            label="Webhook secret"
            type="password"
            autoComplete="new-password"
            hint="Only if the tracker makes its own, as Linear does."
          />
        </div>
      </details>
    </>
  );
}
