import { startGitServer, type GitServer, type GitServerOptions } from '../git-server.ts';
import { createFakeApi, type FakeApi, type FakeApiOptions } from './fake-api.ts';
import { createForge, type FakeForge } from './forge.ts';

export interface FakeHost extends Omit<GitServer, 'createRepository'>, FakeForge, FakeApi {
  apiUrl: string;
}

interface FakeHostOptions extends FakeApiOptions, Pick<GitServerOptions, 'token' | 'refuse' | 'intercept'> {
  apiPath: string;
}

/** A code host on loopback: git over HTTP and an API under /api, on the same repositories. */
export async function startFakeHost({
  apiPath,
  token,
  refuse,
  intercept,
  ...options
}: FakeHostOptions): Promise<FakeHost> {
  const forge = createForge((name, files) => server.createRepository(name, files));
  const { serve, closeWith, ...api } = createFakeApi(options);
  const server = await startGitServer({
    token,
    refuse,
    intercept: (request, response) => (request.url?.startsWith('/api/') ? serve : intercept)?.(request, response),
    afterPush: forge.findRepository,
  });
  return { ...server, ...forge, ...api, apiUrl: server.url + apiPath, close: () => closeWith(server) };
}
