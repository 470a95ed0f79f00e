import { git } from '../../repositories.ts';
import type { FakeForge } from '../forge.ts';
import { branchesOf, type FakePullRequest, type FakeRepository } from '../pulls.ts';
import type { JsonObject } from './description.ts';
import { ownerOf, pullPayload, refPayload, repositoryPayload } from './payloads.ts';

export interface ApiReply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** A request that fits the description, to a repository that the token can see. */
export interface ApiCall {
  url: URL;
  parameters: Record<string, string>;
  body: { title?: string; body?: string; head?: string; base?: string; draft?: boolean; state?: 'open' | 'closed' };
  repository: FakeRepository;
  pullRequests: FakePullRequest[];
  forge: FakeForge;
  /** The login that the token stands for. */
  viewer: string;
  /** GitHub's own example of this operation's reply. */
  example: unknown;
}

export const failure = (status: number, message: string, fields: JsonObject = {}): ApiReply => ({
  status,
  body: { message, ...fields, documentation_url: 'https://docs.github.com/rest', status: String(status) },
});
export const notFound = failure(404, 'Not Found');

/** One page of a list, with GitHub's links to the others. */
export function paged<Item>(
  { url, parameters }: Pick<ApiCall, 'url' | 'parameters'>,
  items: readonly Item[],
  payloadOf: (item: Item) => unknown,
): ApiReply {
  const size = Math.min(Number(parameters.per_page ?? 30), 100);
  const page = Number(parameters.page ?? 1);
  const last = Math.ceil(items.length / size);
  const pages = { ...(page > 1 && { prev: page - 1, first: 1 }), ...(page < last && { next: page + 1, last }) };
  const links = Object.entries(pages).map(([relation, number]) => {
    const address = new URL(url);
    address.searchParams.set('page', String(number));
    return `<${address.href}>; rel="${relation}"`;
  });
  return {
    status: 200,
    body: items.slice((page - 1) * size, page * size).map(payloadOf),
    headers: links.length > 0 ? { link: links.join(', ') } : {},
  };
}

const invalid = (error: JsonObject): ApiReply =>
  failure(422, 'Validation Failed', { errors: [{ resource: 'PullRequest', code: 'custom', ...error }] });

function refuseLongText({ title = '', body = '' }: ApiCall['body']): ApiReply | undefined {
  for (const [field, text, limit] of [
    ['title', title, 256],
    ['body', body, 65_536],
  ] as const) {
    if (Array.from(text).length <= limit) continue;
    return invalid({ resource: 'Issue', field, message: `${field} is too long (maximum is ${limit} characters)` });
  }
  return undefined;
}

function listPulls({ url, parameters, repository, pullRequests }: ApiCall): ApiReply {
  const { state = 'open', head, base, direction = 'desc' } = parameters;
  const pulls = pullRequests.filter(
    (pull) =>
      pull.repository === repository.name &&
      (state === 'all' || (state === 'open') === (pull.state === 'open')) &&
      // GitHub ignores a `head` that names no owner.
      (!head?.includes(':') || head === `${ownerOf(repository)}:${pull.branch}`) &&
      (!base || base === pull.target),
  );
  if (direction === 'desc') pulls.reverse();
  return paged({ url, parameters }, pulls, (pull) => pullPayload('pulls/list', repository, pull));
}

async function createPull({ url, body, repository, pullRequests, forge }: ApiCall): Promise<ApiReply> {
  const { title, head: label = '', base: target = '', draft = false } = body;
  const branch = label.replace(`${ownerOf(repository)}:`, '');
  const branches = await branchesOf(repository);
  const head = branches.get(branch);
  if (!head) return invalid({ field: 'head', code: 'invalid' });
  if (!branches.has(target)) return invalid({ field: 'base', code: 'invalid' });
  if (!title?.trim()) return invalid({ field: 'title', code: 'missing_field' });
  if ((await git(repository.bare, 'rev-list', '-1', head, `^refs/heads/${target}`)) === '') {
    return invalid({ message: `No commits between ${target} and ${branch}` });
  }
  if (draft && repository.drafts === 'refused') {
    return failure(422, 'Draft pull requests are not supported in this repository.');
  }
  const open = pullRequests.filter((pull) => pull.repository === repository.name && pull.state === 'open');
  if (open.some((pull) => pull.branch === branch && pull.target === target)) {
    return invalid({ message: `A pull request already exists for ${ownerOf(repository)}:${branch}.` });
  }
  const pull = forge.addPull(repository, (number) => `${url.origin}/${repository.name}/pull/${number}`, {
    title: title.trim(),
    body: body.body || null,
    branch,
    target,
    draft: draft && repository.drafts === 'supported',
    head,
  });
  return { status: 201, body: pullPayload('pulls/get', repository, pull) };
}

/** A read is an update that changes nothing. */
async function updatePull({ parameters, body, repository, pullRequests }: ApiCall): Promise<ApiReply> {
  const pull = pullRequests[Number(parameters.pull_number) - 1];
  if (pull?.repository !== repository.name) return notFound;
  if (body.state === 'open' && pull.state === 'merged') return invalid({ field: 'state', code: 'invalid' });
  if (body.base !== undefined) {
    const refuse = (message: string): ApiReply => invalid({ field: 'base', code: 'invalid', message });
    if (pull.state !== 'open' || body.state === 'closed')
      return refuse('Cannot change the base branch of a closed pull request.');
    if (!(await branchesOf(repository)).has(body.base)) return refuse('The proposed base branch was not found.');
  }
  pull.title = body.title?.trim() ?? pull.title;
  pull.body = body.body ?? pull.body;
  pull.target = body.base ?? pull.target;
  if (pull.state !== 'merged') pull.state = body.state ?? pull.state;
  return { status: 200, body: pullPayload('pulls/get', repository, pull) };
}

async function getRef({ parameters: { ref = '' }, repository }: ApiCall): Promise<ApiReply> {
  const sha = ref.startsWith('heads/') && (await branchesOf(repository)).get(ref.slice('heads/'.length));
  return sha ? { status: 200, body: refPayload(repository, ref, sha) } : notFound;
}

export type Handler = (call: ApiCall) => ApiReply | Promise<ApiReply>;

export const writing =
  (handle: Handler): Handler =>
  (call) => {
    if (call.repository.archived) return failure(403, 'Repository was archived so is read-only.');
    if (call.repository.access !== 'write') return failure(403, 'Resource not accessible by personal access token');
    return refuseLongText(call.body) ?? handle(call);
  };

export const pullOperations = {
  'repos/get': ({ repository }: ApiCall) => ({ status: 200, body: repositoryPayload(repository) }),
  'git/get-ref': getRef,
  'pulls/list': listPulls,
  'pulls/create': writing(createPull),
  'pulls/get': updatePull,
  'pulls/update': writing(updatePull),
};
