import type { ServerResponse } from 'node:http';
import { bearerOf, type ApiRequest, type FakeApiOptions } from './hosts/fake-api.ts';
import { startFakeHost, type FakeHost } from './hosts/fake-host.ts';
import { Access, reaches, refuseOperation, type FakeApp, type Grant } from './hosts/github/access.ts';
import { describeRoutes, description, routes, type JsonObject } from './hosts/github/description.ts';
import { feedbackOperations, LOG_PATH } from './hosts/github/feedback.ts';
import { answerGraphql } from './hosts/github/graphql.ts';
import {
  failure,
  notFound,
  pullOperations,
  type ApiCall,
  type ApiReply,
  type Handler,
} from './hosts/github/operations.ts';
import type { FakeRepository } from './hosts/pulls.ts';

/** More of GitHub's API, checked against its description like the rest. */
export interface GitHubExtension {
  /** By GitHub's operation ids. */
  routes: Record<string, string>;
  /** One that the fake has too is tried when the fake's own answers 404. */
  operations: Record<string, Handler>;
  graphql?: { repository: (repository: FakeRepository) => JsonObject };
}

export interface GitHubFake extends FakeHost {
  /** What each token may do, also those made for the App. */
  grants: Map<string, Grant>;
  /** On repositories named `owner/name`. */
  installApp: (installedOn: string[]) => FakeApp;
}

interface GitHubFakeOptions extends Pick<FakeApiOptions, 'beforeAnswer'> {
  token: string;
  extensions?: GitHubExtension[];
}

const API_PATH = '/api/v3';

/** GitHub Enterprise on loopback: git over HTTP, and the part of the API that Slipway uses. */
export async function startGitHubFake(options: GitHubFakeOptions): Promise<GitHubFake> {
  const { token, extensions = [], beforeAnswer } = options;
  const access = new Access(token);
  const parts = [
    { routes, operations: { ...pullOperations, ...feedbackOperations } as Record<string, Handler>, ...description },
    ...extensions.map((extension) => ({ ...extension, ...describeRoutes(extension.routes) })),
  ];
  const describe = (operation: string) => parts.find((part) => operation in part.routes) ?? description;

  async function findRepository(grant: Grant, name: string): Promise<FakeRepository | undefined> {
    const repository = reaches(grant, name) ? await forge.findRepository(name) : undefined;
    return repository?.access === 'none' ? undefined : repository;
  }

  async function query(grant: Grant, request: unknown): Promise<ApiReply> {
    const { body, violations } = await answerGraphql(
      {
        forge,
        viewer: grant.viewer,
        findRepository: (name) => findRepository(grant, name),
        extend: (repository) =>
          Object.fromEntries(
            extensions.flatMap(({ graphql }) => Object.entries(graphql?.repository(repository) ?? {})),
          ),
      },
      request as { query: string },
    );
    forge.violations.push(...violations);
    return { status: 200, body };
  }

  async function answer(request: ApiRequest, url: URL, parameters: ApiCall['parameters']): Promise<ApiReply> {
    const { operation, method, headers, body } = request;
    const { checkRequest, exampleOf } = describe(operation);
    const example = exampleOf(operation);
    const found = operation === 'graphql' ? [] : checkRequest(operation, parameters, body);
    if (!headers['user-agent']) found.push(`${operation} has no User-Agent`);
    forge.violations.push(...found);
    if (found.length > 0) return failure(422, `Invalid request.\n\n${found.join('\n')}`);
    const given = bearerOf(request);
    if (!given) return notFound;
    if (operation.startsWith('apps/')) return access.answerApp(given, parameters, body, example as JsonObject);
    const grant = access.grantOf(given);
    if (!grant) return failure(401, 'Bad credentials');
    if (operation === 'graphql') return query(grant, body);

    const repository = await findRepository(grant, `${parameters.owner}/${parameters.repo}`);
    if (!repository && parameters.owner) return notFound;
    const { pullRequests } = forge;
    const call = { url, parameters, body: body ?? {}, repository, pullRequests, forge, viewer: grant.viewer, example };
    let reply = refuseOperation(grant, operation, method) ?? notFound;
    for (const { operations } of parts) {
      if (reply === notFound) reply = (await operations[operation]?.(call as ApiCall)) ?? notFound;
    }
    return reply;
  }

  function serveLog(id: number, response: ServerResponse): Promise<void> {
    response.writeHead(200, { 'content-type': 'text/plain' }).end(forge.checks.find((check) => check.id === id)?.log);
    return Promise.resolve();
  }

  const served = parts.flatMap((part) => Object.entries<string>(part.routes));
  const forge = await startFakeHost({
    apiPath: API_PATH,
    routes: {
      graphql: 'POST /api/graphql',
      ...Object.fromEntries(served.map(([operation, route]) => [operation, route.replace(' ', ` ${API_PATH}`)])),
    },
    answer,
    beforeAnswer,
    checkReply: (operation, { status, body }) =>
      operation === 'graphql' ? [] : describe(operation).checkReply(operation, status, body),
    refuse({ token: given, name, isPush }) {
      const grant = access.grantOf(given);
      if (!grant) return 401;
      return reaches(grant, name) && (!isPush || grant.permissions.contents === 'write') ? undefined : 403;
    },
    intercept: ({ url }, response) =>
      url?.startsWith(LOG_PATH) ? serveLog(Number(url.slice(LOG_PATH.length)), response) : undefined,
  });
  return { ...forge, grants: access.grants, installApp: (installedOn) => access.installApp(installedOn) };
}
