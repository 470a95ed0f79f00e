import { Allowance } from '@slipway/connectors/allowance';
import type { CodeHost } from '@slipway/connectors/code-host';
import type { Connection } from '@slipway/connectors/connect';
import { findGitHubToken, receivingHost } from '@slipway/connectors/github-token';
import { missingToken } from '@slipway/connectors/host-errors';
import { locateRepository } from '@slipway/connectors/hosted-repository';
import { SlipwayError } from '@slipway/contract/errors';
import type { ProjectRow } from '@slipway/store/database';
import type { Vault } from '../auth/vault.ts';

export type HostedProject = Pick<
  ProjectRow,
  'remote' | 'codeHost' | 'apiUrl' | 'sealedToken' | 'appId' | 'sealedAppKey'
>;

const AMBIENT_TOKEN_MS = 60_000;

const plainRemote = (remote: string): SlipwayError =>
  new SlipwayError({
    code: 'no-code-host',
    message: `${remote} is a plain git remote, which has no API.`,
    nextStep: 'Give the project a code host with `slipway project set NAME --code-host KIND`.',
  });

/** Finds the credential for a project's code host, and keeps one client for each, since a client caches its reads. */
export class CodeHosts {
  readonly #vault: Vault;
  readonly #env: NodeJS.ProcessEnv;
  readonly #connections = new Map<string, Connection>();
  readonly #allowances = new Map<string, Allowance>();
  readonly #ambient = new Map<string, { token: string | undefined; until: number }>();

  constructor(vault: Vault, env: NodeJS.ProcessEnv) {
    this.#vault = vault;
    this.#env = env;
  }

  ownToken({ remote, sealedToken }: HostedProject): string | undefined {
    return sealedToken === null ? undefined : this.#vault.unseal(sealedToken, `the token for ${remote}`);
  }

  /**
   * This machine's token for the API at `apiUrl`, or with null for the remote itself. Finding it may start `gh`, which no
   * run should wait for. So an old answer is given while a new one is fetched.
   */
  async ambientToken(remote: string, apiUrl: string | null, fresh = false): Promise<string | undefined> {
    const host = receivingHost(remote, apiUrl);
    if (!host) return undefined;
    const known = this.#ambient.get(host);
    if (!known || fresh) return this.#findAmbientToken(host);
    if (known.until < Date.now()) {
      known.until = Date.now() + AMBIENT_TOKEN_MS;
      this.#findAmbientToken(host).catch(() => this.#ambient.delete(host));
    }
    return known.token;
  }

  /** `fresh` looks for the ambient token again, for a person who may just have signed in to `gh`. */
  async connect(project: HostedProject, { fresh = false } = {}): Promise<Connection> {
    const { remote, apiUrl, codeHost: kind, appId, sealedAppKey } = project;
    if (kind === 'git') throw plainRemote(remote);
    const credential =
      appId && sealedAppKey
        ? { id: appId, privateKey: this.#vault.unseal(sealedAppKey, `the GitHub App's key for ${remote}`) }
        : await this.#findToken(project, fresh);
    if (!credential) throw missingToken(kind, remote);

    const { connectHost } = await import('@slipway/connectors/connect');
    const key = JSON.stringify([kind, remote, apiUrl, credential]);
    const known = this.#connections.get(key);
    if (known) return known;
    // A host limits a token over all its repositories, and an App for each owner.
    const repository = locateRepository(kind, remote, apiUrl);
    const holder = JSON.stringify([repository?.apiUrl, credential, appId && repository?.owner]);
    const allowance = this.#allowances.get(holder) ?? new Allowance();
    this.#allowances.set(holder, allowance);
    const connection = connectHost({ kind, remote, apiUrl, credential, allowance });
    this.#connections.set(key, connection);
    return connection;
  }

  async open(project: HostedProject, options?: { fresh?: boolean }): Promise<CodeHost> {
    return (await this.connect(project, options)).host;
  }

  async checkAccess(project: HostedProject): Promise<void> {
    const { host, app } = await this.connect(project, { fresh: true });
    app?.forgetTokens();
    await host.checkAccess();
  }

  async #findToken(project: HostedProject, fresh: boolean): Promise<string | undefined> {
    const own = this.ownToken(project);
    if (own || project.codeHost !== 'github') return own;
    return this.ambientToken(project.remote, project.apiUrl, fresh);
  }

  async #findAmbientToken(host: string): Promise<string | undefined> {
    const token = await findGitHubToken(host, this.#env);
    this.#ambient.set(host, { token, until: Date.now() + AMBIENT_TOKEN_MS });
    return token;
  }
}
