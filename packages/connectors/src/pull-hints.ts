import { z } from 'zod';
import type { PullRequest } from './code-host.ts';

/** What a webhook's body says about a pull request. Deliveries come late and out of order, so it is only a hint. */
export interface PullHint {
  about: 'pull-request' | 'review' | 'comment' | 'ci';
  /** As `owner/name#1`, or `group/name!1` on GitLab. Null if a CI event names none. */
  key: string | null;
  title: string | null;
  state: PullRequest['state'] | null;
}

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const present = z.object({});
const numbered = z.object({ number: z.int(), title: lenient(z.string()), state: lenient(z.string()) });
const ciRun = z.object({ pull_requests: z.array(numbered).catch([]) });
const mergeRequest = z.object({ iid: z.int(), title: lenient(z.string()), state: lenient(z.string()) });

const githubSchema = z.object({
  repository: z.object({ full_name: z.string() }),
  pull_request: lenient(numbered.extend({ merged_at: lenient(z.string()) })),
  issue: lenient(numbered.extend({ pull_request: z.object({ merged_at: lenient(z.string()) }) })),
  review: lenient(present),
  comment: lenient(present),
  check_run: lenient(ciRun),
  check_suite: lenient(ciRun),
  workflow_run: lenient(ciRun),
  /** A commit status has its fields at the top. */
  context: lenient(z.string()),
});

const gitlabSchema = z.object({
  object_kind: z.enum(['merge_request', 'note', 'pipeline']),
  project: z.object({ path_with_namespace: z.string() }),
  object_attributes: lenient(mergeRequest),
  merge_request: lenient(mergeRequest),
});

const STATES: Record<string, PullHint['state']> = { open: 'open', opened: 'open', merged: 'merged', closed: 'closed' };

function fromGitHub(body: z.infer<typeof githubSchema>): PullHint | undefined {
  const keyOf = (pull?: { number: number }) => (pull ? `${body.repository.full_name}#${pull.number}` : null);
  const pull = body.pull_request ?? (body.issue && { ...body.issue, ...body.issue.pull_request });
  if (pull) {
    const about = body.review ? 'review' : body.comment ? 'comment' : 'pull-request';
    const state = pull.merged_at ? 'merged' : (STATES[pull.state ?? ''] ?? null);
    return { about, key: keyOf(pull), title: pull.title ?? null, state };
  }
  const run = body.check_run ?? body.check_suite ?? body.workflow_run;
  if (!run && body.context === undefined) return undefined;
  return { about: 'ci', key: keyOf(run?.pull_requests[0]), title: null, state: null };
}

function fromGitLab({ object_kind: kind, project, ...body }: z.infer<typeof gitlabSchema>): PullHint | undefined {
  const request = kind === 'merge_request' ? body.object_attributes : body.merge_request;
  if (!request && kind !== 'pipeline') return undefined;
  return {
    about: ({ merge_request: 'pull-request', note: 'comment', pipeline: 'ci' } as const)[kind],
    key: request ? `${project.path_with_namespace}!${request.iid}` : null,
    title: request?.title ?? null,
    state: STATES[request?.state ?? ''] ?? null,
  };
}

/** For GitHub, GitLab, Gitea and Forgejo. Undefined for a delivery about anything else. */
export function readPullHint(payload: unknown): PullHint | undefined {
  const gitlab = gitlabSchema.safeParse(payload).data;
  if (gitlab) return fromGitLab(gitlab);
  const github = githubSchema.safeParse(payload).data;
  return github && fromGitHub(github);
}
