// Written from GitLab's documentation and source. It refuses every parameter that an operation does not declare.
import { z } from 'zod';
import { bearerOf, type ApiRequest } from './hosts/fake-api.ts';
import { startFakeHost, type FakeHost } from './hosts/fake-host.ts';
import type { ApiReply } from './hosts/github/operations.ts';
import {
  gitlabOperations,
  missing,
  refusal,
  type GitLabCall,
  type GitLabOperation,
} from './hosts/gitlab/operations.ts';

export interface GitLabFake extends FakeHost {
  /** The token's. A test may change them. */
  scopes: string[];
  /** The lines such as `/merge` that GitLab would have carried out. */
  quickActions: string[];
}

interface GitLabFakeOptions {
  token: string;
  /** By route, as `GET /projects/{id}/issues`. A bare function takes any parameters. */
  operations?: Record<string, GitLabOperation | GitLabOperation['handle']>;
}

const API_PATH = '/api/v4';

/** A self-hosted GitLab on loopback: git over HTTP, and the part of the API that Slipway uses. */
export async function startGitLabFake({ token, operations: more }: GitLabFakeOptions): Promise<GitLabFake> {
  const operations = { ...gitlabOperations, ...more };
  const scopes = ['api'];
  const quickActions: string[] = [];

  async function answer(request: ApiRequest, url: URL, parameters: GitLabCall['parameters']): Promise<ApiReply> {
    const { operation, method } = request;
    const body = (request.body ?? {}) as GitLabCall['body'];
    const known = operations[operation];
    const { takes, handle } =
      typeof known === 'function' ? { takes: undefined, handle: known } : (known as GitLabOperation);
    const issues = takes && z.strictObject(takes).safeParse({ ...Object.fromEntries(url.searchParams), ...body }).error;
    if (issues) {
      forge.violations.push(`${operation}: ${z.prettifyError(issues)}`);
      return { status: 400, body: { error: 'a parameter is invalid' } };
    }
    if (bearerOf(request) !== token) return refusal(401, '401 Unauthorized');
    if (!scopes.includes('api') && !(method === 'GET' && scopes.includes('read_api'))) {
      const error_description = 'The request requires higher privileges than provided by the access token.';
      return { status: 403, body: { error: 'insufficient_scope', error_description, scope: 'api' } };
    }
    const repository = await forge.findRepository(parameters.id ?? '');
    if (parameters.id && (!repository || repository.access === 'none')) return missing('Project');
    if (method !== 'GET' && (repository?.access === 'read' || repository?.archived))
      return refusal(403, '403 Forbidden');
    quickActions.push(...(`${body.description ?? ''}\n${body.body ?? ''}`.match(/^\/[a-z_]+(?=\s|$)/gm) ?? []));
    return handle({ url, parameters, body, repository, forge } as GitLabCall);
  }

  const routes = Object.keys(operations).map((route) => [route, route.replace(' ', ` ${API_PATH}`)] as const);
  const forge = await startFakeHost({
    apiPath: API_PATH,
    routes: Object.fromEntries(routes),
    answer,
    token,
    refuse: ({ isPush }) =>
      isPush && !scopes.includes('api') && !scopes.includes('write_repository') ? 403 : undefined,
  });
  return { ...forge, scopes, quickActions };
}
