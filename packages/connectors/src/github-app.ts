import { createAppAuth } from '@octokit/auth-app';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import { z } from 'zod';
import { createHostApi, type HostApi } from './host-api.ts';
import { REPOSITORY, type HostedRepository } from './hosted-repository.ts';

export interface GitHubAppIdentity {
  id: string;
  privateKey: string;
}

export interface ExpiringToken {
  token: string;
  /** By this machine's clock. */
  expiresAt: number;
}

/** GitHub's tokens last an hour. One that is handed out has at least half of that left. */
const TOKEN_MS = 3_600_000;

const installationSchema = z.object({ id: z.number(), permissions: z.record(z.string(), z.string()) });
const tokenSchema = z.object({ token: z.string() });

/** A GitHub App, as installed on one repository. Each of its tokens reaches only that repository. */
export class GitHubApp {
  readonly #id: string;
  readonly #repository: HostedRepository;
  readonly #api: HostApi;
  readonly #tokens = new Map<'api' | 'push', { made: Promise<string>; at: number }>();

  constructor({ id, privateKey }: GitHubAppIdentity, repository: HostedRepository) {
    this.#id = id;
    this.#repository = repository;
    const sign = createAppAuth({ appId: /^\d+$/.test(id) ? Number(id) : id, privateKey });
    this.#api = createHostApi({
      kind: 'github',
      apiUrl: repository.apiUrl,
      subject: `${repository.owner}/${repository.repo}`,
      token: async () => (await sign({ type: 'app' })).token,
    });
  }

  /** `api` has all of the App's permissions, and stays on the server. `push` is for git on a runner. */
  async token(use: 'api' | 'push'): Promise<ExpiringToken> {
    let known = this.#tokens.get(use);
    if (!known || Date.now() - known.at > TOKEN_MS / 2) {
      known = { made: this.#create(use), at: Date.now() };
      this.#tokens.set(use, known);
    }
    try {
      return { token: await known.made, expiresAt: known.at + TOKEN_MS };
    } catch (error) {
      this.#tokens.delete(use);
      throw this.#explain(error);
    }
  }

  /** A token keeps the permissions that it was made with. */
  forgetTokens(): void {
    this.#tokens.clear();
  }

  async #create(use: 'api' | 'push'): Promise<string> {
    const { owner, repo } = this.#repository;
    const { id, permissions } = await this.#api(`GET ${REPOSITORY}/installation`, { owner, repo }, installationSchema);
    if (use === 'push' && permissions.contents !== 'write') {
      throw new SlipwayError({
        code: 'token-not-allowed',
        message: `The GitHub App ${this.#id} may not push to ${owner}/${repo}.`,
        nextStep: 'Give the App the permission "Contents: write", and accept it for the installation.',
      });
    }
    const forPush = { contents: 'write', ...(permissions.workflows === 'write' && { workflows: 'write' }) };
    const narrowed = { installation_id: id, repositories: [repo], ...(use === 'push' && { permissions: forPush }) };
    return (await this.#api('POST /app/installations/{installation_id}/access_tokens', narrowed, tokenSchema)).token;
  }

  #explain(error: unknown): unknown {
    const { owner, repo } = this.#repository;
    if (hasCode(error, 'bad-token')) {
      return new SlipwayError({
        code: 'bad-app-key',
        message: `The GitHub App ${this.#id} could not sign in. ${messageOf(error)}`,
        nextStep: "Check the App's id, that the key is one of its own, and this server's clock.",
      });
    }
    if (!hasCode(error, 'not-on-code-host')) return error;
    return new SlipwayError({
      code: 'app-not-installed',
      message: `The GitHub App ${this.#id} is not installed on ${owner}/${repo}.`,
      nextStep: `Install it for ${owner}, and select that repository.`,
    });
  }
}
