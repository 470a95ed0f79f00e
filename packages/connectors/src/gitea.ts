// Gitea, and Forgejo, which has the same API.
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { combineStates, describeCi, type CiJob } from './ci.ts';
import type { CodeHost, PullRequestStatus } from './code-host.ts';
import { expectInvalid, tryChecks } from './connection-check.ts';
import { pullOperations, toPullRequest, type HostedPull, type Pulls } from './ensure-pull.ts';
import { giteaFeedback } from './gitea-feedback.ts';
import { jobStateOf } from './github-ci.ts';
import { optionalUrlSchema, pullSchema, toHostedPull } from './github-shapes.ts';
import { unlessMissing, type HostApi } from './host-api.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';
import { checkBranches, withoutDraftMark } from './title-drafts.ts';
import { followRepository } from './writable-repository.ts';

const PULLS = `${REPOSITORY}/pulls`;
const PULL = `${PULLS}/{index}`;
const DRAFT = 'WIP: ';
/** Proves nothing to a sweep. */
const NO_COMMIT = '0'.repeat(40);
const ADMIN_STEP =
  "Make the token's user an administrator of the repository, or name people in the project's setting `trusted`.";

const giteaPullSchema = pullSchema.extend({
  // Once the branch is deleted, only the label has its name.
  head: pullSchema.shape.head.extend({ label: z.string() }),
  mergeable: z.boolean(),
  updated_at: z.string(),
  comments: z.int(),
  review_comments: z.int().default(0),
});
type GiteaPull = z.infer<typeof giteaPullSchema>;

const refsSchema = z.array(z.object({ ref: z.string(), object: z.object({ sha: z.string() }) }));
const statusSchema = z.object({
  id: z.number(),
  context: z.string(),
  status: z.string(),
  description: z.string(),
  target_url: z.string(),
});
const actionSchema = z.object({ id: z.number(), html_url: z.string() });

export function createGiteaHost(api: HostApi, remoteName: RepositoryName): CodeHost {
  const { name, checkWritable } = followRepository(api, remoteName);
  const readPull = (index: number): Promise<GiteaPull> => api(`GET ${PULL}`, { ...name, index }, giteaPullSchema);

  /** Gitea matches the start of a name. */
  async function readRef(ref: string): Promise<string | null> {
    const found = await unlessMissing(
      api(`GET ${REPOSITORY}/git/refs/{ref}`, { ...name, ref }, z.union([refsSchema, refsSchema.element])),
    );
    return [found ?? []].flat().find((one) => one.ref === `refs/${ref}`)?.object.sha ?? null;
  }

  async function describe(pull: GiteaPull): Promise<HostedPull> {
    const hosted = { ...toHostedPull(pull), title: withoutDraftMark(pull.title, pull.draft) };
    if (hosted.state === 'open') return hosted;
    // Its `head` goes on following the branch, so later commits would pass for merged.
    const head = await readRef(`pull/${pull.number}/head`);
    return { ...hosted, head: head ?? NO_COMMIT };
  }

  const write = async (route: string, fields: object): Promise<HostedPull> =>
    describe(await api(route, { ...name, ...fields }, giteaPullSchema));

  const listPulls = (query: object) => api(`GET ${PULLS}`, { ...name, ...query }, z.array(giteaPullSchema));
  const readBranchHead = (branch: string) => readRef(`heads/${branch}`);
  async function hasNewCommits(sha: string, not: string): Promise<boolean> {
    const query = { ...name, sha, not, limit: 1, stat: false, verification: false, files: false };
    return (await api(`GET ${REPOSITORY}/commits`, query, z.array(z.unknown()))).length > 0;
  }

  const pulls: Pulls = {
    // Gitea would cut a longer title itself, which would then pass for a person's.
    textLimits: { title: 250, titleBytes: 250 - DRAFT.length, body: 65_536 },
    read: async (number) => describe(await readPull(number)),
    async find({ branch }) {
      await checkWritable();
      // There is no filter by branch. An ended one matters only after a lost reply, so it is recent.
      const open = await api.all(`GET ${PULLS}`, { ...name, state: 'open' }, giteaPullSchema);
      const isOwn = ({ head, base }: GiteaPull) => head.label === branch && head.repo?.id === base.repo?.id;
      const listed = open.some(isOwn) ? open : await listPulls({ state: 'closed', sort: 'recentupdate', limit: 50 });
      return Promise.all(listed.filter(isOwn).map(describe));
    },
    async create({ branch, target, draft, title, body }) {
      await checkBranches({ readBranchHead, hasNewCommits }, { branch, target });
      return write(`POST ${PULLS}`, { title: draft ? DRAFT + title : title, body, head: branch, base: target });
    },
    edit: ({ number, draft }, { title, body, target }) =>
      write(`PATCH ${PULL}`, { index: number, title: title && draft ? DRAFT + title : title, body, base: target }),
    close: (index) => write(`PATCH ${PULL}`, { index, state: 'closed' }),
    readBranchHead,
  };

  async function readActionsLog(commit: string, page: string): Promise<string> {
    const runs = `GET ${REPOSITORY}/actions/runs`;
    for (const { id: run } of await api.all(runs, { ...name, head_sha: commit }, actionSchema, 'workflow_runs')) {
      const jobs = await api.all(`${runs}/{run}/jobs`, { ...name, run }, actionSchema, 'jobs');
      const job = jobs.find(({ html_url }) => html_url.endsWith(page))?.id;
      if (job) return api.tail(`GET ${REPOSITORY}/actions/jobs/{job}/logs`, { ...name, job });
    }
    return '';
  }

  async function readJobs(ref: string): Promise<CiJob[]> {
    const statuses = await api.all(`GET ${REPOSITORY}/commits/{ref}/statuses`, { ...name, ref }, statusSchema);
    const latest = new Map(statuses.toSorted((a, b) => a.id - b.id).map((status) => [status.context, status]));
    return [...latest.values()].map(({ context, status, description, target_url }) => {
      const page = /\/actions\/runs\/\d+\/jobs\/\d+$/.exec(target_url)?.[0];
      return {
        name: context,
        url: optionalUrlSchema.parse(target_url),
        state: jobStateOf(status),
        summary: description,
        readLog: page ? () => readActionsLog(ref, page) : undefined,
      };
    });
  }

  const unmergeable = new LRUCache<number, string>({ max: 10_000 });
  /** `mergeable` is also false for every draft, and while Gitea is checking. So it counts when it is seen twice. */
  function mergeabilityOf({ number, mergeable, draft, head, base }: GiteaPull): PullRequestStatus['mergeability'] {
    const before = unmergeable.get(number);
    const now = mergeable || draft ? undefined : `${base.sha} ${head.sha}`;
    unmergeable.set(number, now);
    if (mergeable) return 'clean';
    return now && now === before ? 'conflict' : 'unknown';
  }

  async function readPermission(collaborator: string): Promise<string | undefined> {
    const route = `GET ${REPOSITORY}/collaborators/{collaborator}/permission`;
    try {
      return (await unlessMissing(api(route, { ...name, collaborator }, z.object({ permission: z.string() }))))
        ?.permission;
    } catch (error) {
      if (!hasCode(error, 'token-not-allowed')) throw error;
      const message = `Gitea tells only an administrator of ${name.owner}/${name.repo} who may write to it.`;
      throw new SlipwayError({ code: 'token-not-allowed', message, nextStep: ADMIN_STEP });
    }
  }

  const scope = (wanted: string): string => `Give the token the scope ${wanted}.`;
  const feedback = giteaFeedback(api, name);

  return {
    ...pullOperations(pulls),
    readFeedback: feedback.readFeedback,
    ensureReply: feedback.ensureReply,
    async checkAccess() {
      await checkWritable();
      // Gitea has no pull requests for a repository that it takes for empty, as it still does just after the first push.
      const { empty } = await api(`GET ${REPOSITORY}`, { ...name }, z.object({ empty: z.boolean() }));
      if (!empty) await listPulls({ limit: 1 });
    },
    async readStatuses(numbers) {
      const statuses: PullRequestStatus[] = [];
      for (const number of numbers) {
        const pull = await unlessMissing(readPull(number));
        if (!pull) continue;
        const hosted = await describe(pull);
        const jobs = hosted.state === 'open' ? await readJobs(hosted.head) : [];
        statuses.push({
          ...toPullRequest(hosted),
          target: hosted.target,
          mergeability: mergeabilityOf(pull),
          ci: combineStates(jobs.map(({ state }) => state)),
          feedbackMark: [pull.updated_at, pull.comments, pull.review_comments].join(' '),
        });
      }
      return statuses;
    },
    readCi: async (commit) => describeCi(await readJobs(commit)),
    canWrite: async (login) => /^(write|admin|owner)$/.test((login && (await readPermission(login))) ?? ''),
    testConnection: (target) =>
      tryChecks([
        [{ name: 'See the repository', grant: `Check the remote. ${scope('write:repository')}` }, checkWritable],
        [
          { name: 'Open pull requests', grant: `Turn on the repository's pull requests. ${scope('write:repository')}` },
          () => expectInvalid(write(`POST ${PULLS}`, { head: target, base: target })),
        ],
        [
          { name: 'Comment on pull requests', grant: scope('write:issue') },
          () => expectInvalid(api(`POST ${REPOSITORY}/issues/0/comments`, { ...name, body: '' }, z.unknown())),
        ],
        [{ name: 'Know its own comments', grant: scope('read:user') }, feedback.readSelf],
        // No account can have this name.
        [{ name: 'See who may write', required: false }, () => readPermission('-')],
      ]),
  };
}
