import { hasCode } from '@slipway/contract/errors';
import { z } from 'zod';
import { describeCi, type CiJob } from './ci.ts';
import type { Ci } from './code-host.ts';
import { optionalUrlSchema } from './github-shapes.ts';
import type { HostApi } from './host-api.ts';
import { REPOSITORY, type RepositoryName } from './hosted-repository.ts';

const jobSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  html_url: optionalUrlSchema,
});
const checkRunSchema = jobSchema.extend({
  app: z.object({ slug: z.string().optional() }).nullable(),
  output: z.object({ title: z.string().nullable(), summary: z.string().nullable(), text: z.string().nullable() }),
});
const statusSchema = z.object({
  context: z.string(),
  state: z.string(),
  description: z.string().nullable(),
  target_url: optionalUrlSchema,
});

/** For conclusions and statuses, as REST and GraphQL spell them. Gitea's statuses use the same words. */
export function jobStateOf(word: string | null): CiJob['state'] {
  if (/^(failure|error|timed_out|startup_failure)$/i.test(word ?? '')) return 'failed';
  return /^(success|neutral|skipped|completed|warning)$/i.test(word ?? '') ? 'passed' : 'pending';
}

export interface GitHubCi {
  read: (commit: string) => Promise<Ci>;
  readStatuses: (ref: string) => Promise<CiJob[]>;
  readCheckRuns: (ref: string) => Promise<CiJob[]>;
}

export function githubCi(api: HostApi, name: RepositoryName): GitHubCi {
  const actionsJob = ({ id, name: title, html_url, conclusion }: z.infer<typeof jobSchema>): CiJob => ({
    name: title,
    url: html_url,
    state: jobStateOf(conclusion),
    summary: '',
    readLog: () => api.tail(`GET ${REPOSITORY}/actions/jobs/{job_id}/logs`, { ...name, job_id: id }),
  });

  async function readCheckRuns(ref: string): Promise<CiJob[]> {
    const route = `GET ${REPOSITORY}/commits/{ref}/check-runs`;
    return (await api.all(route, { ...name, ref }, checkRunSchema, 'check_runs')).map((run) => ({
      ...actionsJob(run),
      summary: [run.output.title, run.output.summary, run.output.text].filter(Boolean).join('\n'),
      ...(run.app?.slug !== 'github-actions' && { readLog: undefined }),
    }));
  }

  /** Fine-grained tokens cannot read check runs, but they can read the jobs of Actions. */
  async function readActionsJobs(commit: string): Promise<CiJob[]> {
    const runs = `GET ${REPOSITORY}/actions/runs`;
    const jobs: CiJob[] = [];
    for (const { id } of await api.all(
      runs,
      { ...name, head_sha: commit },
      jobSchema.pick({ id: true }),
      'workflow_runs',
    )) {
      jobs.push(
        ...(await api.all(`${runs}/{run_id}/jobs`, { ...name, run_id: id }, jobSchema, 'jobs')).map(actionsJob),
      );
    }
    return jobs;
  }

  async function readStatuses(ref: string): Promise<CiJob[]> {
    const statuses = await api.all(
      `GET ${REPOSITORY}/commits/{ref}/status`,
      { ...name, ref },
      statusSchema,
      'statuses',
    );
    return statuses.map(({ context, state, description, target_url }) => ({
      name: context,
      url: target_url,
      state: jobStateOf(state),
      summary: description ?? '',
    }));
  }

  async function read(commit: string): Promise<Ci> {
    const checks = await readCheckRuns(commit).catch((error: unknown) => {
      if (hasCode(error, 'token-not-allowed')) return readActionsJobs(commit);
      throw error;
    });
    return describeCi([...checks, ...(await readStatuses(commit))]);
  }

  return { read, readStatuses, readCheckRuns };
}
