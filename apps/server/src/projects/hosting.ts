import { readAppKey } from '@slipway/connectors/github-app-key';
import { locateRepository } from '@slipway/connectors/hosted-repository';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { parseRemote } from '@slipway/contract/remote';
import type { Vault } from '../auth/vault.ts';
import { invalidRequest } from '../http/errors.ts';
import type { HostedProject } from './code-hosts.ts';

type HostingChange = Pick<RouteRequest<'PATCH /projects/:name'>['body'], 'codeHost' | 'apiUrl' | 'token' | 'app'>;

export const NO_HOSTING = {
  codeHost: 'git',
  apiUrl: null,
  sealedToken: null,
  appId: null,
  sealedAppKey: null,
} as const;

/** How a project reaches its code host after a change. A token and an App take each other's place. */
export function changeHosting(vault: Vault, before: HostedProject, change: HostingChange): HostedProject {
  const { remote } = before;
  const { token, app, codeHost = before.codeHost } = change;
  if (token && app) throw invalidRequest('A project has a token or a GitHub App, not both.', 'Leave one out.');
  if (codeHost === 'git' && change.apiUrl) {
    throw invalidRequest('A plain git remote has no API URL.', 'Leave out the API URL, or choose another code host.');
  }
  const { apiUrl = codeHost === before.codeHost ? before.apiUrl : null } = change;
  const after = {
    remote,
    codeHost,
    apiUrl,
    sealedToken: before.sealedToken,
    appId: before.appId,
    sealedAppKey: before.sealedAppKey,
  };
  if (token === null || app) after.sealedToken = null;
  if (app === null || token) Object.assign(after, { appId: null, sealedAppKey: null });
  if (token) after.sealedToken = vault.seal(token);
  if (app) Object.assign(after, { appId: app.id, sealedAppKey: vault.seal(readAppKey(app.privateKey)) });
  if (after.appId) checkAppFits(after);
  return after;
}

function checkAppFits({ remote, codeHost }: HostedProject): void {
  if (codeHost !== 'github') {
    throw invalidRequest('A GitHub App works only with the code host github.', 'Give the project a token instead.');
  }
  if (parseRemote(remote)?.kind === 'http') return;
  const found = locateRepository('github', remote, null);
  const address = found ? `https://${found.host}/${found.owner}/${found.repo}.git` : 'its HTTPS address';
  throw invalidRequest("A GitHub App's tokens push only over HTTPS.", `Add the project as ${address}.`);
}
