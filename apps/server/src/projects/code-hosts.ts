import type { CodeHost } from '@slipway/connectors/code-host';
import { createGitHubHost } from '@slipway/connectors/github';
import { findGitHubToken } from '@slipway/connectors/github-token';
import { SlipwayError } from '@slipway/contract/errors';
import type { ProjectRow } from '@slipway/store/database';
import type { Vault } from '../auth/vault.ts';

export type HostedProject = Pick<ProjectRow, 'remote' | 'apiUrl' | 'sealedToken'>;

const AMBIENT_TOKEN_MS = 60_000;

const noToken = (remote: string): SlipwayError =>
  new SlipwayError({
    code: 'missing-token',
    message: `Opening pull requests for ${remote} needs a GitHub token, and there is none.`,
    nextStep:
      'Run `gh auth login`, start Slipway with GITHUB_TOKEN set, or give the project a token. ' +
      'To have only branches pushed, add the project with `--code-host git`.',
  });

/** Finds the token for a project's code host, and keeps one client for each, since a client caches its reads. */
export class CodeHosts {
  readonly #vault: Vault;
  readonly #env: NodeJS.ProcessEnv;
  readonly #clients = new Map<string, { token: string; host: CodeHost }>();
  readonly #ambient = new Map<string, { token: string | undefined; until: number }>();

  constructor(vault: Vault, env: NodeJS.ProcessEnv) {
    this.#vault = vault;
    this.#env = env;
  }

  ownToken({ remote, sealedToken }: HostedProject): string | undefined {
    return sealedToken === null ? undefined : this.#vault.unseal(sealedToken, `the token for ${remote}`);
  }

  /** Finding it may start `gh`, which no run should wait for. So an old answer is given while a new one is fetched. */
  async ambientToken(remote: string): Promise<string | undefined> {
    const known = this.#ambient.get(remote);
    if (!known) return this.#findAmbientToken(remote);
    if (known.until < Date.now()) {
      known.until = Date.now() + AMBIENT_TOKEN_MS;
      this.#findAmbientToken(remote).catch(() => this.#ambient.delete(remote));
    }
    return known.token;
  }

  /** `fresh` looks for the ambient token again, for a person who may just have signed in to `gh`. */
  async open(project: HostedProject, { fresh = false } = {}): Promise<CodeHost> {
    const { remote, apiUrl } = project;
    const token =
      this.ownToken(project) ?? (await (fresh ? this.#findAmbientToken(remote) : this.ambientToken(remote)));
    if (!token) throw noToken(remote);
    const key = JSON.stringify([remote, apiUrl, project.sealedToken !== null]);
    const known = this.#clients.get(key);
    if (known && known.token === token) return known.host;
    const host = createGitHubHost({ remote, apiUrl, token });
    this.#clients.set(key, { token, host });
    return host;
  }

  async checkAccess(project: HostedProject): Promise<void> {
    await (await this.open(project, { fresh: true })).checkAccess();
  }

  async #findAmbientToken(remote: string): Promise<string | undefined> {
    const token = await findGitHubToken({ remote, env: this.#env });
    this.#ambient.set(remote, { token, until: Date.now() + AMBIENT_TOKEN_MS });
    return token;
  }
}
