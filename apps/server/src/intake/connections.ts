import type { CodeHost } from '@slipway/connectors/code-host';
import { createHostApi, type HostApi } from '@slipway/connectors/host-api';
import type { HostKind, RepositoryName } from '@slipway/connectors/hosted-repository';
import { createGiteaTracker } from '@slipway/connectors/trackers/gitea-issues';
import { createGitHubTracker } from '@slipway/connectors/trackers/github-issues';
import { createGitLabTracker } from '@slipway/connectors/trackers/gitlab-issues';
import { createJiraTracker } from '@slipway/connectors/trackers/jira';
import { createLinearTracker } from '@slipway/connectors/trackers/linear';
import { createLinearApi } from '@slipway/connectors/trackers/linear-api';
import type { Tracker } from '@slipway/connectors/trackers/tracker';
import { SlipwayError } from '@slipway/contract/errors';
import { isCodeHost, trackerNames } from '@slipway/contract/tracker-names';
import type { PersonRow, Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { checkSettings, isReadable, settingsOf } from './settings.ts';

export const withProject = { project: true, owner: true } satisfies Prisma.TrackerInclude;
export type TrackerWithProject = Prisma.TrackerGetPayload<{ include: typeof withProject }>;

export interface TrackerConnection {
  /** Undefined for a tracker that is known only by its webhooks. */
  tracker: Tracker | undefined;
  /** The repository, team or project whose issues count. */
  scope: string | null;
  /** The project's code host, if the tracker's logins are its logins. */
  host: CodeHost | undefined;
}

const hostTrackers = { github: createGitHubTracker, gitlab: createGitLabTracker, gitea: createGiteaTracker };
const PUBLIC_APIS: Partial<Record<HostKind, string>> = {
  github: 'https://api.github.com',
  gitlab: 'https://gitlab.com/api/v4',
};

/** A tracker files tickets in its owner's name. */
export const mayFile = ({ isDisabled, role }: PersonRow): boolean => !isDisabled && role !== 'viewer';

const ownerGone = ({ owner, project, kind }: TrackerWithProject): SlipwayError =>
  new SlipwayError({
    code: 'tracker-owner-gone',
    message: `${owner.name}, who connected ${trackerNames[kind]}, is now ${owner.isDisabled ? 'disabled' : 'a viewer'}.`,
    nextStep: `Take it over with \`slipway tracker connect ${project.name} ${kind}\`, and replace any token or secret that they know.`,
  });

function repositoryOf(scope: string): RepositoryName {
  const slash = scope.lastIndexOf('/');
  return { owner: scope.slice(0, slash), repo: scope.slice(slash + 1) };
}

/** Keeps each tracker's client, which remembers ETags, until its settings or its project's client change. */
export function createConnector({
  vault,
  codeHosts,
}: Context): (row: TrackerWithProject) => Promise<TrackerConnection> {
  const known = new Map<string, { version: string; shared: HostApi | undefined; connection: TrackerConnection }>();

  return async (row) => {
    const { id, kind, project, sealedToken } = row;
    if (!mayFile(row.owner)) throw ownerGone(row);
    const settings = settingsOf(row);
    if (!isReadable(row)) return { tracker: undefined, scope: settings.scope, host: undefined };
    // The project's code host may have changed since.
    checkSettings(kind, settings, { hasToken: sealedToken !== null, codeHost: project.codeHost });
    const own = project.codeHost === kind ? await codeHosts.connect(project) : undefined;
    const version = JSON.stringify([settings.url, settings.scope, settings.email, sealedToken]);
    const cached = known.get(id);
    if (cached?.version === version && cached.shared === own?.api) return cached.connection;

    const token = sealedToken === null ? '' : vault.unseal(sealedToken, `the token for ${trackerNames[kind]}`);
    const url = settings.url?.replace(/\/+$/, '') ?? null;
    const scope = settings.scope ?? `${own?.repository.owner}/${own?.repository.repo}`;
    let connection: TrackerConnection;
    if (isCodeHost(kind)) {
      const apiUrl = url ?? own?.repository.apiUrl ?? PUBLIC_APIS[kind] ?? '';
      const api = own && !token ? own.api : createHostApi({ kind, apiUrl, subject: scope, token });
      const host = apiUrl === own?.repository.apiUrl ? own.host : undefined;
      connection = { tracker: hostTrackers[kind](api, repositoryOf(scope)), scope, host };
    } else {
      const tracker =
        kind === 'linear'
          ? createLinearTracker(createLinearApi(url, token), scope)
          : createJiraTracker({ site: url ?? '', email: settings.email, token }, scope.toUpperCase());
      connection = { tracker, scope, host: undefined };
    }
    known.set(id, { version, shared: own?.api, connection });
    return connection;
  };
}

/** One pass of work on one tracker. */
export interface Visit extends TrackerConnection {
  context: Context;
  row: TrackerWithProject;
}
