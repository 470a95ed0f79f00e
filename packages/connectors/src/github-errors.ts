import { SlipwayError } from '@slipway/contract/errors';
import type { GitHubRepository } from './github-repository.ts';
import { RetryLaterError } from './retry-later.ts';

export interface GitHubFailure {
  /** Undefined if no whole reply came. */
  status?: number;
  headers: Record<string, string | number | undefined>;
  /** GitHub's words or the network's, with no token in them. */
  detail: string;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

export const PERMISSIONS = 'the permissions "Pull requests: write" and "Contents: write" (or the scope "repo")';

/** GitHub's order: Retry-After, else the reset of a spent quota, else a minute that doubles. */
function rateLimitWait({ status, headers, detail }: GitHubFailure, backOff: number, now: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  // The reset is by GitHub's clock, which may differ from ours.
  const theirNow = Date.parse(String(headers.date)) || now;
  const reset = headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) * SECOND : Number.NaN;
  const stated = [Number(headers['retry-after']) * SECOND, reset - theirNow].find(Number.isFinite);
  if (stated === undefined && status !== 429 && !/rate limit|abuse detection/i.test(detail)) return undefined;
  return Math.min(Math.max(stated ?? MINUTE * backOff, SECOND), HOUR + MINUTE);
}

/** `failures` counts those in a row before this one. */
export function explainFailure(
  failure: GitHubFailure,
  { apiUrl, owner, repo }: GitHubRepository,
  { failures, now }: { failures: number; now: number },
): SlipwayError {
  const { status, headers, detail } = failure;
  const name = `${owner}/${repo}`;
  const refusal = (code: string, message: string, nextStep: string): SlipwayError =>
    new SlipwayError({ code, message, nextStep });

  const wait = rateLimitWait(failure, 2 ** failures, now);
  if (wait !== undefined) {
    const retryAt = new Date(now + wait);
    const message = `The token has reached GitHub's rate limit, until ${retryAt.toISOString()}.`;
    const nextStep = 'Wait until then, or give the project a token that other tools do not use.';
    return new RetryLaterError({ code: 'rate-limited', message, nextStep }, retryAt);
  }
  if (status === undefined && /certificate/i.test(detail)) {
    const nextStep = "Name your authority's certificate file in NODE_EXTRA_CA_CERTS, then restart Slipway.";
    return refusal('untrusted-certificate', `The certificate of ${apiUrl} is not trusted: ${detail}`, nextStep);
  }
  if (status === undefined || status === 408 || status >= 500) {
    const message = `GitHub at ${apiUrl} ${status ? `failed with status ${status}` : `did not answer: ${detail}`}.`;
    const nextStep = "Try again shortly. If it lasts, check the network, GitHub's status and the project's API URL.";
    const retryAt = new Date(now + Math.min(SECOND * 2 ** failures, MINUTE));
    return new RetryLaterError({ code: 'code-host-unavailable', message, nextStep }, retryAt);
  }
  if (status === 401) {
    const nextStep = 'It may have expired. Give the project a new token, set GITHUB_TOKEN, or run `gh auth login`.';
    return refusal('bad-token', `GitHub refused the token: ${detail}`, nextStep);
  }
  if (status === 403 && headers['x-github-sso']) {
    const nextStep = `Authorize the token for ${owner} in GitHub's token settings, under "Configure SSO".`;
    return refusal('token-not-allowed', `${owner} requires single sign-on for this token.`, nextStep);
  }
  if (status === 403 && /archived/i.test(detail)) return archived(name);
  if (status === 403) {
    return refusal('token-not-allowed', `GitHub denied access to ${name}: ${detail}`, `Give the token ${PERMISSIONS}.`);
  }
  if (status === 404) {
    const message = `GitHub at ${apiUrl} does not show ${name}, or the part of it that was asked for, to this token.`;
    return refusal('not-on-code-host', message, `Check the remote and the API URL, and give the token ${PERMISSIONS}.`);
  }
  return (
    explainRefusal(detail, name) ??
    refusal(
      'code-host-refused',
      `GitHub refused a request for ${name} with status ${status}: ${detail}`,
      "Check the repository's rules and the project's API URL, then try again.",
    )
  );
}

export const PLAIN_REMOTE_STEP = 'add the project with `--code-host git` and open pull requests by hand';

/** GitHub gives all of these the status 422, so only their words tell them apart. */
const refusals = [
  { words: /pull request already exists/i, code: 'pull-request-exists', nextStep: 'Try again shortly.' },
  {
    words: /draft pull requests are not supported/i,
    code: 'drafts-unsupported',
    nextStep: `The branch is pushed. Move to a GitHub plan that has drafts, or ${PLAIN_REMOTE_STEP}.`,
  },
  {
    words: /no commits between/i,
    code: 'no-changes',
    nextStep: 'The target branch already has this work. Reply with what is left to do, or cancel the ticket.',
  },
  {
    words: /\bhead invalid/,
    code: 'branch-missing',
    nextStep: 'The branch is gone. Retry the ticket to push it again.',
  },
  { words: /\bbase invalid/, code: 'target-missing', nextStep: "Set the project's target to a branch that exists." },
];

function explainRefusal(detail: string, name: string): SlipwayError | undefined {
  const known = refusals.find(({ words }) => words.test(detail));
  if (!known) return undefined;
  const { code, nextStep } = known;
  return new SlipwayError({
    code,
    message: `GitHub would not open a draft pull request in ${name}: ${detail}`,
    nextStep,
  });
}

export const archived = (name: string): SlipwayError =>
  new SlipwayError({
    code: 'repository-archived',
    message: `${name} is archived, so it takes no branches or pull requests.`,
    nextStep: "Unarchive it in the repository's settings on GitHub.",
  });
