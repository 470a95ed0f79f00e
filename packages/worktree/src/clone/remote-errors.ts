import { SlipwayError } from '@slipway/contract/errors';

const CREDENTIALS_REFUSED =
  /Authentication failed|could not read (Username|Password)|Permission denied \(|Permission to .+ denied|returned error: 40[13]|Invalid username or/i;
const NOT_FOUND =
  /not found|does not appear to be a git repository|not a git repository|returned error: 404|is this a git repository/i;

const refusesCredentials = (stderr: string): boolean => CREDENTIALS_REFUSED.test(stderr);

/** A code host hides a private repository from those who may not read it. */
export const mayNeedCredentials = (stderr: string): boolean => refusesCredentials(stderr) || NOT_FOUND.test(stderr);

export function gitsWords(stderr: string): string {
  const lines = stderr.split('\n').map((line) => line.replace(/^(fatal|error|remote):\s*/, '').trim());
  return lines
    .filter((line) => line && !line.startsWith('hint:'))
    .slice(0, 12)
    .join(' ');
}

export function remoteError(remote: string, stderr: string): SlipwayError {
  const failure = (code: string, cause: string, nextStep: string): SlipwayError =>
    new SlipwayError({ code, message: `${cause} Git said: ${gitsWords(stderr)}`, nextStep });
  if (refusesCredentials(stderr)) {
    return failure(
      'remote-denied',
      `${remote} refused the credentials.`,
      "Give the project a token that can read and push, or set up git's credentials for it on the runner's machine.",
    );
  }
  if (/Host key verification failed/.test(stderr)) {
    return failure(
      'remote-unknown-host',
      `The SSH host key of ${remote} is not known.`,
      `Run \`git ls-remote ${remote}\` once on the runner's machine, and accept the key.`,
    );
  }
  if (/shallow roots|shallow update/.test(stderr)) {
    return failure(
      'remote-shallow',
      `${remote} is a shallow clone, and Slipway needs the whole history.`,
      'Run `git fetch --unshallow` there, or add the repository by its URL.',
    );
  }
  if (NOT_FOUND.test(stderr)) {
    return failure(
      'remote-not-found',
      `There is no git repository at ${remote}.`,
      'Check the URL or path. A private repository also needs a token.',
    );
  }
  return failure(
    'remote-unreachable',
    `Could not reach ${remote}.`,
    "Check the URL and the runner's network, then try again.",
  );
}

export function missingTargetError(remote: string, target: string | null, branches: readonly string[]): SlipwayError {
  if (branches.length === 0) {
    return new SlipwayError({
      code: 'empty-repository',
      message: `${remote} is empty: it has no branch to start from.`,
      nextStep: 'Push a first commit to it, then try again.',
    });
  }
  return new SlipwayError({
    code: 'missing-target',
    message: `${remote} has no ${target ? `branch ${target}` : 'default branch'}. It has: ${branches.slice(0, 10).join(', ')}${branches.length > 10 ? ', and more' : ''}.`,
    nextStep: 'Name an existing branch as the target (`--target`), or push the missing one.',
  });
}
