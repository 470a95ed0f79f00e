import type { CodeHostKind, Project } from '@slipway/contract/api/projects';
import { useState } from 'react';
import { Field, verbatim } from '../../components/form.tsx';
import { codeHostLabels } from './code-hosts.ts';

type Choice = CodeHostKind | '';

const tokenNeeds: Record<Choice, string> = {
  '': 'Pushes branches and opens pull requests. Agents never see it.',
  github: "Needs write access to contents and pull requests. Without one, the server's own is used.",
  gitlab: 'Needs the scope api and the role Developer.',
  gitea: 'Needs the scopes write:repository, write:issue and read:user.',
  git: "For a remote over HTTP. Without one, the runner's own credentials are used.",
};

export function readHosting(field: (name: string) => string | undefined) {
  const [id, privateKey] = [field('appId'), field('appKey')];
  return {
    codeHost: field('codeHost') as CodeHostKind | undefined,
    apiUrl: field('apiUrl')?.trim(),
    token: field('token'),
    app: id && privateKey ? { id, privateKey } : undefined,
  };
}

function AppFields({ storedId }: { storedId: string | null }) {
  const [id, setId] = useState(storedId ?? '');
  return (
    <>
      <Field label="App ID" hint="Runners then get tokens for this repository alone, which last an hour.">
        <input name="appId" required value={id} onChange={({ target }) => setId(target.value)} {...verbatim} />
      </Field>
      <Field
        label="Private key"
        className="sm:col-span-2"
        hint={storedId ? 'A key is stored. Paste a new one to replace it.' : 'Paste the whole .pem file.'}
      >
        <textarea name="appKey" rows={3} required={id !== storedId} className="font-mono text-xs" {...verbatim} />
      </Field>
    </>
  );
}

/** Cells for a grid of two columns. `readHosting` reads them. Without a project, they are for a new one. */
export function HostingFields({ project }: { project?: Project }) {
  const [kind, setKind] = useState<Choice>(project?.codeHost ?? '');
  const [signIn, setSignIn] = useState(project?.appId ? 'app' : 'token');
  const offersApp = kind === 'github' || kind === '';
  return (
    <>
      <Field label="Code host">
        <select name="codeHost" value={kind} onChange={({ target }) => setKind(target.value as Choice)}>
          {!project && <option value="">Detect from the address</option>}
          {Object.entries(codeHostLabels).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      {kind !== 'git' && (
        <Field label="API URL">
          <input
            name="apiUrl"
            inputMode="url"
            placeholder="Derived from the repository's address"
            defaultValue={project?.apiUrl ?? ''}
            {...verbatim}
          />
        </Field>
      )}
      {offersApp && (
        <Field label="Sign in with">
          <select value={signIn} onChange={({ target }) => setSignIn(target.value)}>
            <option value="token">A token</option>
            <option value="app">A GitHub App</option>
          </select>
        </Field>
      )}
      {offersApp && signIn === 'app' ? (
        <AppFields storedId={project?.appId ?? null} />
      ) : (
        <Field
          label="Token"
          hint={project?.hasToken ? 'A token is stored. Type a new one to replace it.' : tokenNeeds[kind]}
        >
          <input name="token" type="password" autoComplete="off" />
        </Field>
      )}
    </>
  );
}
