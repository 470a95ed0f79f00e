// Who a token stands for and what it may do: a person's token, or one of a GitHub App.
import { generateKeyPairSync, randomBytes, verify, type KeyObject } from 'node:crypto';
import { parseJson } from '@slipway/contract/json';
import type { JsonObject } from './description.ts';
import { failure, notFound, type ApiReply } from './operations.ts';

export type Permissions = Record<string, 'read' | 'write' | undefined>;

export interface Grant {
  viewer: string;
  /** A test may take one away. */
  permissions: Permissions;
  /** Names without their owner. Undefined for all. */
  repositories?: string[];
  expiresAt: number;
}

export interface FakeApp {
  id: string;
  privateKey: string;
  permissions: Permissions;
  /** As `owner/name`. */
  installedOn: string[];
}

export const TOKEN_LOGIN = 'slipway-bot';
const INSTALLATION = 7;

const everything = (): Permissions => ({
  metadata: 'read',
  contents: 'write',
  pull_requests: 'write',
  issues: 'write',
  checks: 'read',
  statuses: 'read',
  actions: 'read',
});

const covers = (held: Permissions[string], wanted: Permissions[string]): boolean => held === 'write' || held === wanted;

const NEEDED: [RegExp, string][] = [
  [/^(pulls\/|issues\/(list-comments|create-comment)$)/, 'pull_requests'],
  [/^issues\//, 'issues'],
  [/^git\//, 'contents'],
  [/^checks\//, 'checks'],
  [/^actions\//, 'actions'],
  [/status/, 'statuses'],
];

export function refuseOperation({ permissions }: Grant, operation: string, method: string): ApiReply | undefined {
  const name = NEEDED.find(([pattern]) => pattern.test(operation))?.[1];
  const level = method === 'GET' ? 'read' : 'write';
  if (!name || covers(permissions[name], level)) return undefined;
  const headers = { 'x-accepted-github-permissions': `${name}=${level}` };
  return { ...failure(403, 'Resource not accessible by integration'), headers };
}

export const reaches = ({ repositories }: Grant, name: string): boolean =>
  repositories?.includes(name.slice(name.indexOf('/') + 1)) ?? true;

export class Access {
  /** By token. */
  readonly grants = new Map<string, Grant>();
  #installed: { app: FakeApp; publicKey: KeyObject } | undefined;

  constructor(token: string) {
    this.grants.set(token, { viewer: TOKEN_LOGIN, permissions: everything(), expiresAt: Infinity });
  }

  grantOf(token = ''): Grant | undefined {
    const grant = this.grants.get(token);
    return grant && grant.expiresAt > Date.now() ? grant : undefined;
  }

  installApp(installedOn: string[]): FakeApp {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    // GitHub hands out this older form.
    const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
    this.#installed = { app: { id: '4711', privateKey: pem, permissions: everything(), installedOn }, publicKey };
    return this.#installed.app;
  }

  /** The two operations that take the App's own signed token. */
  answerApp(jwt: string, parameters: Record<string, string>, body: unknown, example: JsonObject): ApiReply {
    const app = this.#verify(jwt);
    if (!app) return failure(401, 'A JSON web token could not be decoded');
    if (parameters.owner) {
      if (!app.installedOn.includes(`${parameters.owner}/${parameters.repo}`)) return notFound;
      return { status: 200, body: { ...example, id: INSTALLATION, account: null, permissions: app.permissions } };
    }
    if (Number(parameters.installation_id) !== INSTALLATION) return notFound;
    const installed = app.installedOn.map((name) => name.slice(name.indexOf('/') + 1));
    const { repositories = installed, permissions = { ...app.permissions } } = (body ?? {}) as Partial<Grant>;
    if (
      repositories.some((name) => !installed.includes(name)) ||
      Object.entries(permissions).some(([name, level]) => !covers(app.permissions[name], level))
    ) {
      return failure(422, 'The permissions requested are not granted to this installation.');
    }
    const token = `ghs_${app.id}_${randomBytes(60).toString('base64url')}`;
    const expiresAt = Date.now() + 3_600_000;
    this.grants.set(token, { viewer: 'slipway[bot]', permissions, repositories, expiresAt });
    return { status: 201, body: { token, expires_at: new Date(expiresAt).toISOString(), permissions } };
  }

  #verify(jwt: string): FakeApp | undefined {
    const [header, claims = '', signature = ''] = jwt.split('.');
    if (!this.#installed) return undefined;
    const { app, publicKey } = this.#installed;
    const signed = Buffer.from(`${header}.${claims}`);
    if (!verify('sha256', signed, publicKey, Buffer.from(signature, 'base64url'))) return undefined;
    const { iss, iat, exp } = parseJson(Buffer.from(claims, 'base64url').toString()) as Record<string, number>;
    const now = Date.now() / 1000;
    return String(iss) === app.id && Number(iat) <= now && now < Number(exp) && Number(exp) <= now + 600
      ? app
      : undefined;
  }
}
