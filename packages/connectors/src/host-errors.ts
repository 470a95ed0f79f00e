import { SlipwayError } from '@slipway/contract/errors';
import { apiPaths, hostNames, type HostKind } from './hosted-repository.ts';
import { RetryLaterError } from './retry-later.ts';

export interface HostFailure {
  /** Undefined if no whole reply came. */
  status?: number;
  headers: Record<string, string | number | undefined>;
  /** The host's words or the network's, with no token in them. */
  detail: string;
}

export interface HostAddress {
  kind: HostKind;
  apiUrl: string;
  /** What messages call the thing that is asked for, such as `acme/shop`. */
  subject: string;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const PERMISSIONS = {
  github: 'the permissions "Pull requests: write" and "Contents: write" (or the scope "repo")',
  gitlab: 'the scope "api" and at least the role Developer',
  gitea: 'the scopes write:repository, write:issue and read:user',
};

const giveToken = (kind: HostKind): string =>
  `Give the project a token with ${PERMISSIONS[kind]}` +
  (kind === 'github' ? ', set GITHUB_TOKEN, or run `gh auth login`.' : '.');

export const refusal = (code: string, message: string, nextStep: string): SlipwayError =>
  new SlipwayError({ code, message, nextStep });

export const isUntrusted = ({ status, detail }: Pick<HostFailure, 'status' | 'detail'>): boolean =>
  status === undefined && /certificate/i.test(detail);

export const untrustedCertificate = (service: string, detail: string): SlipwayError =>
  refusal(
    'untrusted-certificate',
    `The certificate of ${service} is not trusted: ${detail}`,
    "Name your authority's certificate file in NODE_EXTRA_CA_CERTS, then restart Slipway.",
  );

/** GitHub's order: Retry-After, else the reset of a spent quota, else a minute that doubles. */
function rateLimitWait({ status, headers, detail }: HostFailure, backOff: number, now: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  // The reset is by the host's clock, which may differ from ours.
  const theirNow = Date.parse(String(headers.date)) || now;
  const quota = (name: string) => headers[`x-ratelimit-${name}`] ?? headers[`ratelimit-${name}`];
  const reset = quota('remaining') === '0' ? Number(quota('reset')) * SECOND : Number.NaN;
  const stated = [Number(headers['retry-after']) * SECOND, reset - theirNow].find(Number.isFinite);
  if (stated === undefined && status !== 429 && !/rate limit|abuse detection/i.test(detail)) return undefined;
  return Math.min(Math.max(stated ?? MINUTE * backOff, SECOND), HOUR + MINUTE);
}

/** `failures` counts those in a row before this one. */
export function explainFailure(
  failure: HostFailure,
  { kind, apiUrl, subject }: HostAddress,
  { failures, now }: { failures: number; now: number },
): SlipwayError {
  const { status, headers, detail } = failure;
  const host = hostNames[kind];

  const wait = rateLimitWait(failure, 2 ** failures, now);
  if (wait !== undefined) {
    const retryAt = new Date(now + wait);
    const message = `The token has reached ${host}'s rate limit, until ${retryAt.toISOString()}.`;
    const nextStep = 'Wait until then, or give the project a token that other tools do not use.';
    return new RetryLaterError({ code: 'rate-limited', message, nextStep }, retryAt);
  }
  if (isUntrusted(failure)) return untrustedCertificate(apiUrl, detail);
  if (status === undefined || status === 408 || status >= 500) {
    const message = `${host} at ${apiUrl} ${status ? `failed with status ${status}` : `did not answer: ${detail}`}.`;
    const nextStep = `Try again shortly. If it lasts, check the network, ${host}'s status and the project's API URL.`;
    const retryAt = new Date(now + Math.min(SECOND * 2 ** failures, MINUTE));
    return new RetryLaterError({ code: 'code-host-unavailable', message, nextStep }, retryAt);
  }
  if (status === 401) {
    return refusal('bad-token', `${host} refused the token: ${detail}`, `It may have expired. ${giveToken(kind)}`);
  }
  if (status === 403 && headers['x-github-sso']) {
    const nextStep = `Authorize the token for the organization in GitHub's token settings, under "Configure SSO".`;
    return refusal('token-not-allowed', `The owner of ${subject} requires single sign-on for this token.`, nextStep);
  }
  if ((status === 403 || status === 423) && /archived/i.test(detail)) return archived(subject);
  if (status === 403) {
    const wanted = headers['x-accepted-github-permissions'];
    const nextStep = `Give the token ${wanted ? `the permission ${wanted}` : PERMISSIONS[kind]}.`;
    return refusal('token-not-allowed', `${host} denied access to ${subject}: ${detail}`, nextStep);
  }
  if (status === 404 || status === 410) {
    return refusal(
      'not-on-code-host',
      `${host} at ${apiUrl} does not show ${subject}, or the part of it that was asked for, to this token.`,
      `Check the remote and the API URL, and give the token ${PERMISSIONS[kind]}.`,
    );
  }
  const known = pullRefusals.find(({ words }) => words.test(detail));
  if (known) return pullRefused(known.code, `${host} would not open a pull request in ${subject}: ${detail}`);
  return refusal(
    'code-host-refused',
    `${host} refused a request for ${subject} with status ${status}: ${detail}`,
    "Check the repository's rules and the project's API URL, then try again.",
  );
}

/** GitHub gives all of these the status 422, so only their words tell them apart. */
const pullRefusals = [
  { words: /(pull|merge) request already exists/i, code: 'pull-request-exists' },
  { words: /draft pull requests are not supported/i, code: 'drafts-unsupported' },
  { words: /no commits between/i, code: 'no-changes' },
  { words: /\bhead invalid/, code: 'branch-missing' },
  { words: /\bbase invalid/, code: 'target-missing' },
] as const;

const pullSteps = {
  'pull-request-exists': 'Try again shortly.',
  'drafts-unsupported':
    "The branch is pushed. To allow an ordinary pull request, set `drafts: preferred` in the project's settings, then retry the ticket.",
  'no-changes': 'The target branch already has this work. Reply with what is left to do, or cancel the ticket.',
  'branch-missing': 'The branch is gone. Retry the ticket to push it again.',
  'target-missing': "Set the project's target to a branch that exists.",
};

export const pullRefused = (code: keyof typeof pullSteps, message: string): SlipwayError =>
  refusal(code, message, pullSteps[code]);

export const archived = (name: string): SlipwayError =>
  refusal(
    'repository-archived',
    `${name} is archived, so it takes no branches or pull requests.`,
    "Unarchive it in the repository's settings.",
  );

export const unusableToken = (kind: HostKind, token: string): SlipwayError =>
  refusal(
    'bad-token',
    token
      ? `The ${hostNames[kind]} token holds a space or another character that no token has.`
      : `There is no ${hostNames[kind]} token.`,
    giveToken(kind),
  );

export const missingToken = (kind: HostKind, remote: string): SlipwayError =>
  refusal(
    'missing-token',
    `Opening pull requests for ${remote} needs a ${hostNames[kind]} token, and there is none.`,
    `${giveToken(kind)} To have only branches pushed, add the project with \`--code-host git\`.`,
  );

export const unexpectedReply = ({ kind, apiUrl }: HostAddress): SlipwayError =>
  refusal(
    'unexpected-reply',
    `${apiUrl} did not answer as ${hostNames[kind]}'s API does.`,
    `Check the project's code host and API URL. On a server of your own the URL ends in ${apiPaths[kind]}.`,
  );
