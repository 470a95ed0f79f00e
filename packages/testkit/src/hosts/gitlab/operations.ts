import { z } from 'zod';
import { git } from '../../repositories.ts';
import { timeOf, type FakeForge } from '../forge.ts';
import { TOKEN_LOGIN } from '../github/access.ts';
import { paged, type ApiReply } from '../github/operations.ts';
import { branchesOf, type FakePullRequest, type FakeRepository } from '../pulls.ts';
import { discussionsOf, isDraftTitle, mergeRequestOf, pipelineOf, wholeMergeRequestOf } from './payloads.ts';

export interface GitLabCall {
  url: URL;
  parameters: Record<string, string>;
  body: Record<string, string | undefined>;
  /** For the routes under a project. */
  repository: FakeRepository;
  forge: FakeForge;
}

export interface GitLabOperation {
  /** Its query and its body. */
  takes: z.ZodRawShape;
  handle: (call: GitLabCall) => ApiReply | Promise<ApiReply>;
}

export const refusal = (status: number, message: unknown): ApiReply => ({ status, body: { message } });
export const missing = (what: string): ApiReply => refusal(404, `404 ${what} Not Found`);
const ok = (body: unknown, status = 200): ApiReply => ({ status, body });

const text = z.string().min(1);
const optional = text.optional();
const paging = { page: z.coerce.number().min(1).optional(), per_page: z.coerce.number().max(100).optional() };
const LEVELS = { read: 20, write: 30, admin: 40 };

const pullsOf = ({ forge, repository }: GitLabCall): FakePullRequest[] =>
  forge.pullRequests.filter((pull) => pull.repository === repository.name).reverse();

const onPull = (
  takes: z.ZodRawShape,
  handle: (pull: FakePullRequest, call: GitLabCall) => ApiReply | Promise<ApiReply>,
): GitLabOperation => ({
  takes,
  handle(call) {
    const pull = pullsOf(call).find(({ number }) => number === Number(call.parameters.iid));
    return pull ? handle(pull, call) : missing('Merge Request');
  },
});

function refuseLongText({ title = '', description = '' }: GitLabCall['body']): ApiReply | undefined {
  if (Array.from(title).length > 255) return refusal(400, { title: ['is too long (maximum is 255 characters)'] });
  return Buffer.byteLength(description) > 2 ** 20 ? refusal(400, { description: ['is too long'] }) : undefined;
}

/** As on GitLab, a branch with no new commits is accepted. */
async function createPull(call: GitLabCall): Promise<ApiReply> {
  const { url, body, repository, forge } = call;
  const { title = '', description, source_branch: branch = '', target_branch: target = '' } = body;
  if (branch === target) return refusal(422, ["You can't use same project/branch for source and target"]);
  const head = (await branchesOf(repository)).get(branch);
  if (!head) return refusal(400, { source_branch: ['does not exist'] });
  const twin = pullsOf(call).find((pull) => pull.state === 'open' && pull.branch === branch && pull.target === target);
  if (twin) return refusal(409, [`Another open merge request already exists for this source branch: !${twin.number}`]);
  const fields = { title: title.trim(), body: description ?? null, branch, target, head, draft: isDraftTitle(title) };
  const pull = forge.addPull(repository, (iid) => `${url.origin}/${repository.name}/-/merge_requests/${iid}`, fields);
  return ok(await wholeMergeRequestOf(call, pull), 201);
}

async function updatePull(pull: FakePullRequest, call: GitLabCall): Promise<ApiReply> {
  const { title = pull.title, description = pull.body, target_branch = pull.target, state_event } = call.body;
  Object.assign(pull, { title: title.trim(), draft: isDraftTitle(title), body: description, target: target_branch });
  if (state_event === 'close' && pull.state === 'open') pull.state = 'closed';
  return ok(await wholeMergeRequestOf(call, pull));
}

const PROJECT = '/projects/{id}';
const REQUEST = `${PROJECT}/merge_requests/{iid}`;
const COMMITS = `${PROJECT}/repository/commits`;

export const gitlabOperations: Record<string, GitLabOperation> = {
  'GET /user': { takes: {}, handle: () => ok({ id: 1, username: TOKEN_LOGIN }) },
  'GET /users': {
    takes: { username: text },
    handle: ({ parameters, forge }) =>
      ok(
        [...forge.permissions.keys()]
          .map((username, index) => ({ id: index + 2, username }))
          .filter(({ username }) => username === parameters.username),
      ),
  },
  [`GET ${PROJECT}`]: {
    takes: {},
    handle: ({ repository: { id, name, archived } }) => ok({ id, path_with_namespace: name, archived }),
  },
  [`GET ${PROJECT}/members/all/{user_id}`]: {
    takes: {},
    handle({ parameters, forge }) {
      const permission = [...forge.permissions.values()][Number(parameters.user_id) - 2];
      return permission ? ok({ access_level: LEVELS[permission], state: 'active' }) : missing('Member');
    },
  },
  [`GET ${PROJECT}/repository/branches/{branch}`]: {
    takes: {},
    async handle({ parameters: { branch = '' }, repository }) {
      const id = (await branchesOf(repository)).get(branch);
      return id ? ok({ name: branch, commit: { id } }) : missing('Branch');
    },
  },
  [`GET ${COMMITS}`]: {
    takes: { ...paging, ref_name: text },
    async handle(call) {
      const ids = await git(call.repository.bare, 'rev-list', String(call.parameters.ref_name));
      return paged(call, ids.split('\n').filter(Boolean), (id) => ({ id }));
    },
  },
  [`GET ${COMMITS}/{sha}`]: {
    takes: {},
    async handle({ parameters: { sha = '' }, repository }) {
      const parents = await git(repository.bare, 'log', '-1', '--format=%P', sha);
      return ok({ id: sha, parent_ids: parents.split(' ') });
    },
  },
  [`GET ${COMMITS}/{sha}/merge_requests`]: {
    takes: paging,
    handle: (call) =>
      paged(
        call,
        pullsOf(call).filter(({ head }) => head === call.parameters.sha),
        (pull) => mergeRequestOf(call, pull),
      ),
  },
  [`GET ${COMMITS}/{sha}/statuses`]: {
    takes: { ...paging, pipeline_id: z.coerce.number().optional() },
    handle: (call) =>
      paged(
        call,
        call.forge.checks.filter(({ commit }) => commit === call.parameters.sha),
        ({ id, name, conclusion, log }) => ({
          id,
          name,
          status: { success: 'success', failure: 'failed', cancelled: 'canceled', none: 'running' }[
            conclusion ?? 'none'
          ],
          allow_failure: false,
          description: log === undefined ? `${name}: ${conclusion}` : null,
          target_url: null,
        }),
      ),
  },
  [`GET ${PROJECT}/pipelines`]: {
    takes: { ...paging, sha: optional },
    handle: (call) => ok([pipelineOf(call, call.parameters.sha ?? '', 'main') ?? []].flat()),
  },
  [`GET ${PROJECT}/jobs/{job_id}/trace`]: {
    takes: {},
    handle({ parameters, forge }) {
      const log = forge.checks.find(({ id }) => id === Number(parameters.job_id))?.log;
      return log === undefined ? missing('Job') : ok(log);
    },
  },
  [`GET ${PROJECT}/merge_requests`]: {
    takes: { ...paging, source_branch: optional, state: z.literal('all').optional() },
    handle: (call) =>
      paged(
        call,
        pullsOf(call).filter(({ branch }) => branch === (call.parameters.source_branch ?? branch)),
        (pull) => mergeRequestOf(call, pull),
      ),
  },
  [`POST ${PROJECT}/merge_requests`]: {
    takes: { title: text, description: optional, source_branch: text, target_branch: text },
    handle: (call) => refuseLongText(call.body) ?? createPull(call),
  },
  [`GET ${REQUEST}`]: onPull({}, async (pull, call) => ok(await wholeMergeRequestOf(call, pull))),
  [`PUT ${REQUEST}`]: onPull(
    { title: optional, description: optional, target_branch: optional, state_event: z.literal('close').optional() },
    (pull, call) => refuseLongText(call.body) ?? updatePull(pull, call),
  ),
  [`GET ${REQUEST}/discussions`]: onPull(paging, (pull, call) => paged(call, discussionsOf(pull), (one) => one)),
  [`POST ${REQUEST}/notes`]: onPull({ body: text }, (pull, { body: { body = '' }, forge }) => {
    forge.comment(pull.number, { author: TOKEN_LOGIN, body });
    return ok({ body, created_at: pull.comments.map(timeOf).at(-1) }, 201);
  }),
  [`POST ${REQUEST}/discussions/{discussion_id}/notes`]: onPull({ body: text }, (pull, call) => {
    const { body = '' } = call.body;
    const thread = pull.threads.find(({ comments }) => comments[0]?.id.toString(16) === call.parameters.discussion_id);
    if (!thread) return missing('Discussion');
    call.forge.reply(pull.number, thread, { author: TOKEN_LOGIN, body });
    return ok({ body }, 201);
  }),
};
