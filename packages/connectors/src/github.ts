import { hasCode, SlipwayError, toProblem } from '@slipway/contract/errors';
import { z } from 'zod';
import type { CodeHost, PullRequest, PullRequestDraft } from './code-host.ts';
import { createGitHubApi } from './github-api.ts';
import { archived, PLAIN_REMOTE_STEP } from './github-errors.ts';
import { locateRepository, notGitHubRemote } from './github-repository.ts';
import { mergeText } from './pull-request-text.ts';
import { RetryLaterError } from './retry-later.ts';

export interface GitHubOptions {
  remote: string;
  /** Null derives it from the remote. */
  apiUrl: string | null;
  token: string;
  /** For each request. GitHub itself gives up after ten seconds. */
  timeoutMs?: number;
}

const TEXT_LIMITS = { title: 256, body: 65_536 };
const LIST_LAG_MS = 2000;

const repositorySchema = z.object({ name: z.string(), owner: z.object({ login: z.string() }), archived: z.boolean() });
const sideSchema = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ id: z.number() }).nullable() });
const pullSchema = z.object({
  number: z.int(),
  html_url: z.url({ protocol: /^https?$/ }),
  title: z.string(),
  body: z.string().nullable(),
  draft: z.boolean().default(false),
  state: z.enum(['open', 'closed']),
  merged_at: z.string().nullable(),
  head: sideSchema,
  base: sideSchema,
});
const pullsSchema = z.array(pullSchema);
const refSchema = z.object({ object: z.object({ sha: z.string() }) });
type Pull = z.infer<typeof pullSchema>;
type Name = { owner: string; repo: string };

const REPOSITORY = '/repos/{owner}/{repo}';
const PULLS = `${REPOSITORY}/pulls`;
const PULL = `${PULLS}/{pull_number}`;

const toPullRequest = ({ number, html_url, draft, state, merged_at, head }: Pull): PullRequest => ({
  number,
  url: html_url,
  draft,
  state: merged_at ? 'merged' : state,
  head: head.sha,
});

/** Keep one for each project: it remembers ETags and rate limits. */
export function createGitHubHost({ remote, apiUrl, token, timeoutMs = 30_000 }: GitHubOptions): CodeHost {
  const located = locateRepository(remote);
  if (!located) throw notGitHubRemote();
  const api = createGitHubApi(
    { ...located, apiUrl: apiUrl?.replace(/\/+$/, '') || located.apiUrl },
    token.trim(),
    timeoutMs,
  );
  const remoteName: Name = { owner: located.owner, repo: located.repo };

  const readPull = (number: number): Promise<Pull> =>
    api(`GET ${PULL}`, { ...remoteName, pull_number: number }, pullSchema);

  /** A transferred repository redirects from its old name, but the `head` filter needs the new owner. */
  async function readWritableName(): Promise<Name> {
    const repository = await api(`GET ${REPOSITORY}`, remoteName, repositorySchema);
    if (repository.archived) throw archived(`${repository.owner.login}/${repository.name}`);
    return { owner: repository.owner.login, repo: repository.name };
  }

  async function findPull(name: Name, { branch, target }: PullRequestDraft): Promise<Pull | undefined> {
    // Newest first, so an open one is on the first page.
    const query = { ...name, head: `${name.owner}:${branch}`, state: 'all', per_page: 100 };
    const pulls = (await api(`GET ${PULLS}`, query, pullsSchema)).filter(
      ({ head, base }) => head.ref === branch && head.repo?.id === base.repo?.id,
    );
    const open = pulls.filter(({ state }) => state === 'open');
    // A person may have moved it to another target.
    if (open.length > 0 || pulls.length === 0) return open.find(({ base }) => base.ref === target) ?? open[0];

    // After a lost reply, a person may have merged or declined this very work before we look again.
    try {
      const tip = await api(`GET ${REPOSITORY}/git/ref/{ref}`, { ...name, ref: `heads/${branch}` }, refSchema);
      return pulls.find(({ head }) => head.sha === tip.object.sha);
    } catch (error) {
      if (hasCode(error, 'not-on-code-host')) return pulls[0];
      throw error;
    }
  }

  async function createPull(name: Name, draft: PullRequestDraft): Promise<Pull> {
    const fields = { ...name, ...mergeText(draft, TEXT_LIMITS), head: draft.branch, base: draft.target, draft: true };
    try {
      const pull = await api(`POST ${PULLS}`, fields, pullSchema);
      if (!pull.draft) throw notDraft(pull.html_url);
      return pull;
    } catch (error) {
      if (!hasCode(error, 'pull-request-exists')) throw error;
      const pull = await findPull(name, draft);
      if (!pull) throw new RetryLaterError(toProblem(error), new Date(Date.now() + LIST_LAG_MS));
      return updatePull(name, pull, draft);
    }
  }

  async function updatePull(name: Name, pull: Pull, draft: PullRequestDraft): Promise<Pull> {
    if (pull.state !== 'open') return pull;
    const current = { title: pull.title, body: pull.body ?? '' };
    const { title, body } = mergeText(draft, TEXT_LIMITS, current);
    const changes = { ...(title !== current.title && { title }), ...(body !== current.body && { body }) };
    if (Object.keys(changes).length === 0) return pull;
    return api(`PATCH ${PULL}`, { ...name, pull_number: pull.number, ...changes }, pullSchema);
  }

  return {
    async checkAccess() {
      // A fine-grained token can see a repository and yet not its pull requests.
      await api(`GET ${PULLS}`, { ...(await readWritableName()), per_page: 1 }, pullsSchema);
    },
    async ensurePullRequest(draft) {
      const name = await readWritableName();
      const found = await findPull(name, draft);
      return toPullRequest(await (found ? updatePull(name, found, draft) : createPull(name, draft)));
    },
    readPullRequest: async (number) => toPullRequest(await readPull(number)),
    async ensureClosed(number) {
      const pull = await readPull(number);
      if (pull.state !== 'open') return toPullRequest(pull);
      return toPullRequest(
        await api(`PATCH ${PULL}`, { ...remoteName, pull_number: number, state: 'closed' }, pullSchema),
      );
    },
  };
}

const notDraft = (url: string): SlipwayError =>
  new SlipwayError({
    code: 'drafts-unsupported',
    message: `The code host was asked for a draft, but opened ${url} as an ordinary pull request.`,
    nextStep: `Convert it to a draft there and retry the ticket, or ${PLAIN_REMOTE_STEP}.`,
  });
