import { z } from 'zod';
import type { CodeHost, PullRequestStatus } from './code-host.ts';
import { expectInvalid, tryChecks } from './connection-check.ts';
import { pullOperations, toPullRequest, type HostedPull, type Pulls } from './ensure-pull.ts';
import { gitlabCi } from './gitlab-ci.ts';
import { gitlabFeedback } from './gitlab-feedback.ts';
import {
  mergeRequestSchema,
  PROJECT,
  REQUEST,
  REQUESTS,
  withoutQuickActions,
  type MergeRequest,
} from './gitlab-shapes.ts';
import { unlessMissing, type HostApi } from './host-api.ts';
import { archived } from './host-errors.ts';
import type { RepositoryName } from './hosted-repository.ts';
import { checkBranches, withoutDraftMark } from './title-drafts.ts';

const DRAFT = 'Draft: ';
const DEVELOPER = 30;

const MERGEABILITY: Record<string, PullRequestStatus['mergeability']> = {
  can_be_merged: 'clean',
  cannot_be_merged: 'conflict',
};

const toHostedPull = (request: MergeRequest): HostedPull => ({
  number: request.iid,
  url: request.web_url,
  draft: request.draft,
  state: request.state === 'opened' || request.state === 'locked' ? 'open' : request.state,
  head: request.sha ?? '',
  target: request.target_branch,
  title: withoutDraftMark(request.title, request.draft),
  body: request.description ?? '',
});

export function createGitLabHost(api: HostApi, { owner, repo }: RepositoryName): CodeHost {
  const id = `${owner}/${repo}`;
  const readRequest = (iid: number): Promise<MergeRequest> => api(`GET ${REQUEST}`, { id, iid }, mergeRequestSchema);
  const write = async (route: string, fields: object): Promise<HostedPull> =>
    toHostedPull(await api(route, { id, ...fields }, mergeRequestSchema));

  async function checkWritable(): Promise<void> {
    if ((await api(`GET ${PROJECT}`, { id }, z.object({ archived: z.boolean() }))).archived) throw archived(id);
  }

  async function readBranchHead(branch: string): Promise<string | null> {
    const schema = z.object({ commit: z.object({ id: z.string() }) });
    const found = await unlessMissing(api(`GET ${PROJECT}/repository/branches/{branch}`, { id, branch }, schema));
    return found?.commit.id ?? null;
  }

  async function hasNewCommits(head: string, base: string): Promise<boolean> {
    const query = { id, ref_name: `${base}..${head}`, per_page: 1 };
    return (await api(`GET ${PROJECT}/repository/commits`, query, z.array(z.unknown()))).length > 0;
  }

  const pulls: Pulls = {
    // A description may have a mebibyte, and a UTF-16 unit takes up to three bytes.
    textLimits: { title: 255 - DRAFT.length, body: 349_000 },
    read: async (iid) => toHostedPull(await readRequest(iid)),
    async find({ branch }) {
      await checkWritable();
      return (await api.all(`GET ${REQUESTS}`, { id, source_branch: branch, state: 'all' }, mergeRequestSchema))
        .filter((request) => request.source_project_id === request.target_project_id)
        .map(toHostedPull);
    },
    async create({ branch, target, draft, title, body }) {
      await checkBranches({ readBranchHead, hasNewCommits }, { branch, target });
      const branches = { source_branch: branch, target_branch: target };
      return write(`POST ${REQUESTS}`, { ...branches, title: draft ? DRAFT + title : title, description: body });
    },
    edit: ({ number: iid, draft }, { title, body: description, target }) =>
      write(`PUT ${REQUEST}`, {
        iid,
        title: title && draft ? DRAFT + title : title,
        description,
        target_branch: target,
      }),
    close: (iid) => write(`PUT ${REQUEST}`, { iid, state_event: 'close' }),
    readBranchHead,
  };
  const operations = pullOperations(pulls);
  const ci = gitlabCi(api, id);

  async function canWrite(username: string): Promise<boolean> {
    const [user] = username ? await api('GET /users', { username }, z.array(z.object({ id: z.number() }))) : [];
    if (!user) return false;
    const schema = z.object({ access_level: z.int(), state: z.string() });
    // Unlike `members`, this has those who come through a group.
    const member = await unlessMissing(api(`GET ${PROJECT}/members/all/{user_id}`, { id, user_id: user.id }, schema));
    return member?.state === 'active' && member.access_level >= DEVELOPER;
  }

  const grant = 'Give the token the scope "api", and its user at least the role Developer.';

  return {
    ...operations,
    ...gitlabFeedback(api, id),
    canWrite,
    readCi: ci.read,
    ensurePullRequest: (draft) => operations.ensurePullRequest({ ...draft, body: withoutQuickActions(draft.body) }),
    async checkAccess() {
      await checkWritable();
      await api(`GET ${REQUESTS}`, { id, per_page: 1 }, z.array(mergeRequestSchema));
    },
    async readStatuses(numbers) {
      const statuses: PullRequestStatus[] = [];
      // Only a single merge request comes with its pipeline, and is checked for conflicts anew.
      for (const number of numbers) {
        const request = await unlessMissing(readRequest(number));
        if (!request) continue;
        statuses.push({
          ...toPullRequest(toHostedPull(request)),
          target: request.target_branch,
          mergeability: MERGEABILITY[request.merge_status] ?? 'unknown',
          ci: await ci.stateOf(request),
          feedbackMark: `${request.updated_at} ${request.user_notes_count}`,
        });
      }
      return statuses;
    },
    testConnection: (target) =>
      tryChecks([
        [{ name: 'See the repository' }, checkWritable],
        [
          { name: 'Open and comment on pull requests', grant },
          () =>
            expectInvalid(write(`POST ${REQUESTS}`, { title: 'Test', source_branch: target, target_branch: target })),
        ],
        [
          { name: 'Read pipelines and their logs', required: false, grant: `Turn on the project's CI/CD. ${grant}` },
          () => api(`GET ${PROJECT}/pipelines`, { id, per_page: 1 }, z.unknown()),
        ],
      ]),
  };
}
