// What the fakes of GitHub and GitLab both keep, and what a test does there as a person or as CI.
import type { GitServer } from '../git-server.ts';
import type { Files } from '../repositories.ts';
import {
  followBranches,
  mergePull,
  type FakeCheck,
  type FakePullRequest,
  type FakeRepository,
  type FakeReview,
  type FakeThread,
  type MergeMethod,
} from './pulls.ts';

export interface NewReview {
  author: string;
  verdict?: FakeReview['verdict'];
  body?: string;
  comments?: { path: string; line: number; body: string }[];
}

type NewPull = Pick<FakePullRequest, 'title' | 'body' | 'branch' | 'target' | 'draft' | 'head'>;
type Said = { author: string; body: string };

export interface FakeForge {
  pullRequests: FakePullRequest[];
  checks: FakeCheck[];
  /** By login, for every repository. Others have no access. */
  permissions: Map<string, 'admin' | 'write' | 'read'>;
  /** `name` is `owner/name`. Every repository is private. */
  createRepository: (name: string, files?: Files) => Promise<FakeRepository>;
  /** Also brings its pull requests up to date with their branches. */
  findRepository: (name: string) => Promise<FakeRepository | undefined>;
  addPull: (repository: FakeRepository, urlOf: (number: number) => string, fields: NewPull) => FakePullRequest;
  /** Really merges into the target branch, and returns that branch's new commit. */
  merge: (number: number, method?: MergeMethod) => Promise<string>;
  decline: (number: number) => Promise<void>;
  review: (number: number, review: NewReview) => FakeReview;
  comment: (number: number, comment: Said) => void;
  reply: (number: number, thread: FakeThread, comment: Said) => void;
  /** Replaces the commit's check of that name. */
  setCheck: (commit: string, check: Omit<FakeCheck, 'id' | 'commit'>) => void;
}

export function createForge(serve: GitServer['createRepository']): FakeForge {
  const repositories = new Map<string, FakeRepository>();
  const pullRequests: FakePullRequest[] = [];
  const checks: FakeCheck[] = [];
  // Past 32 bits, as on GitHub.
  let lastId = 2 ** 32;

  async function findRepository(name: string): Promise<FakeRepository | undefined> {
    const repository = repositories.get(name.toLowerCase());
    if (repository) await followBranches(repository, pullRequests);
    return repository;
  }

  function pullOf(number: number): FakePullRequest {
    const pull = pullRequests[number - 1];
    if (!pull) throw new Error(`There is no pull request ${number}.`);
    return pull;
  }

  async function openPull(number: number): Promise<[FakeRepository, FakePullRequest]> {
    const pull = pullOf(number);
    const repository = await findRepository(pull.repository);
    if (!repository || pull.state !== 'open') throw new Error(`There is no open pull request ${number}.`);
    return [repository, pull];
  }

  function review(number: number, { author, verdict = 'COMMENTED', body = '', comments = [] }: NewReview): FakeReview {
    const added = { id: ++lastId, author, body, verdict };
    pullOf(number).reviews.push(added);
    for (const { path, line, ...comment } of comments) {
      const first = { ...comment, id: ++lastId, author, review: added.id };
      pullOf(number).threads.push({ path, line, resolved: false, comments: [first] });
    }
    return added;
  }

  return {
    pullRequests,
    checks,
    permissions: new Map(),
    findRepository,
    review,
    async createRepository(name, files) {
      const served = await serve(name, files);
      const id = repositories.size + 1;
      const repository: FakeRepository = { ...served, name, id, access: 'write', archived: false, drafts: 'supported' };
      repositories.set(name.toLowerCase(), repository);
      return repository;
    },
    addPull({ name }, urlOf, fields) {
      const number = pullRequests.length + 1;
      const fresh = { state: 'open' as const, mergeCommit: null, reviews: [], threads: [], comments: [] };
      pullRequests.push({ ...fields, ...fresh, number, repository: name, url: urlOf(number), openedAt: Date.now() });
      return pullOf(number);
    },
    merge: async (number, method = 'merge') => mergePull(...(await openPull(number)), method),
    async decline(number) {
      const [, pull] = await openPull(number);
      pull.state = 'closed';
    },
    comment: (number, comment) => void pullOf(number).comments.push({ ...comment, id: ++lastId }),
    reply(number, thread, { author, body }) {
      thread.comments.push({ author, body, review: review(number, { author }).id, id: ++lastId });
    },
    setCheck(commit, check) {
      const index = checks.findIndex((known) => known.commit === commit && known.name === check.name);
      checks[index < 0 ? checks.length : index] = { ...check, commit, id: ++lastId };
    },
  };
}

/** Rises with the id, so that order is kept. */
export const timeOf = ({ id }: { id: number }): string =>
  new Date(Date.UTC(2024, 0) + (id - 2 ** 32) * 1000).toISOString();
