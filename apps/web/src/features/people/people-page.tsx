import type { Person } from '@slipway/contract/api/people';
import type { Role } from '@slipway/contract/roles';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Confirm, ConfirmButton } from '../../components/confirm.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { api } from '../../lib/api.ts';
import { peopleQuery, usePeopleChange } from './api.ts';
import { Invitations, roleOptions } from './invitations.tsx';
import { ShownOnce } from '../../components/shown-once.tsx';

const methodLabels = { password: 'password', oidc: 'single sign-on', link: "Signs in from the server's machine" };

function PersonRow({ person: { name, email, role, disabled, signsInWith } }: { person: Person }) {
  const params = { name };
  const change = usePeopleChange((body: { role?: Role; disabled?: boolean }) =>
    api('PATCH /people/:name', { params, body }),
  );
  const link = usePeopleChange(() => api('POST /people/:name/password-link', { params }));
  const [isDemoting, setIsDemoting] = useState(false);
  const setRole = (next: Role): void => (next === 'viewer' ? setIsDemoting(true) : change.mutate({ role: next }));

  return (
    <li aria-label={name} className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <span className="min-w-0 grow basis-48">
          <span className="flex items-center gap-2 font-medium">
            {name} {disabled && <Badge tone="warn">Disabled</Badge>}
          </span>
          <span className="block truncate text-xs text-muted">
            {[email, ...signsInWith.map((method) => methodLabels[method])].filter(Boolean).join(' · ')}
          </span>
        </span>
        {email === null ? (
          <Badge>Local admin</Badge>
        ) : (
          <>
            {!disabled && (
              <Button variant="quiet" disabled={link.isPending} onClick={() => link.mutate(undefined)}>
                Password link
              </Button>
            )}
            {disabled ? (
              <Button variant="quiet" disabled={change.isPending} onClick={() => change.mutate({ disabled: false })}>
                Enable
              </Button>
            ) : (
              <ConfirmButton
                variant="quiet"
                disabled={change.isPending}
                question={`Disable ${name}?`}
                effect="Their sessions, tokens and runners end for good."
                action="Disable person"
                onConfirm={() => change.mutate({ disabled: true })}
              >
                Disable
              </ConfirmButton>
            )}
            <select
              aria-label={`Role of ${name}`}
              className="control w-auto"
              value={role}
              onChange={({ target }) => setRole(target.value as Role)}
            >
              {roleOptions}
            </select>
          </>
        )}
      </div>
      {isDemoting && (
        <Confirm
          title={`Make ${name} a viewer?`}
          action="Change role"
          onConfirm={() => change.mutate({ role: 'viewer' })}
          onClose={() => setIsDemoting(false)}
        >
          Their runners are removed.
        </Confirm>
      )}
      <Failure error={change.error ?? link.error} />
      {link.data && !disabled && (
        <ShownOnce label="Password link" value={link.data.url}>
          {`With this link ${name} sets a new password. It works once, within a day.`}
        </ShownOnce>
      )}
    </li>
  );
}

export function PeoplePage() {
  return (
    <Loaded query={useQuery(peopleQuery)}>
      {(people) => (
        <Page
          title="People"
          subtitle="Viewers read. Members also file tickets and add runners. Admins also manage projects and people."
        >
          <Panel title="Invite someone">
            <Invitations />
          </Panel>
          <ul aria-label="People" className="card divide-y">
            {people.map((person) => (
              <PersonRow key={person.name} person={person} />
            ))}
          </ul>
        </Page>
      )}
    </Loaded>
  );
}
