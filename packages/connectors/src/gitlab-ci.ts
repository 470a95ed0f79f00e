import { z } from 'zod';
import { describeCi, type CiJob } from './ci.ts';
import type { Ci, CiState } from './code-host.ts';
import { optionalUrlSchema } from './github-shapes.ts';
import {
  mergeRequestSchema,
  pipelineSchema,
  PROJECT,
  REQUEST,
  type MergeRequest,
  type Pipeline,
} from './gitlab-shapes.ts';
import { unlessMissing, type HostApi } from './host-api.ts';

const COMMIT = `${PROJECT}/repository/commits/{sha}`;

const jobSchema = z.object({
  id: z.number(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean(),
  description: z.string().nullable(),
  target_url: optionalUrlSchema,
});

const STATES: Record<string, CiState> = { success: 'passed', failed: 'failed', skipped: 'none' };
const stateOf = (pipeline: Pipeline | undefined): CiState =>
  pipeline ? (STATES[pipeline.status] ?? 'pending') : 'none';

/** GitLab gives a pipeline one verdict, which allows for jobs that may fail or wait for a person. */
export function gitlabCi(
  api: HostApi,
  id: string,
): { read: (commit: string) => Promise<Ci>; stateOf: (request: MergeRequest) => Promise<CiState> } {
  /** The pipeline of an earlier commit stays on a merge request until the next has begun. */
  async function currentPipeline({ head_pipeline: pipeline, sha }: MergeRequest): Promise<Pipeline | undefined> {
    if (!pipeline || pipeline.sha === sha) return pipeline ?? undefined;
    // Such a pipeline runs on a trial merge with the target.
    if (!/^refs\/merge-requests\/\d+\/(merge|train)$/.test(pipeline.ref)) return undefined;
    const schema = z.object({ parent_ids: z.array(z.string()) });
    const trial = await unlessMissing(api(`GET ${COMMIT}`, { id, sha: pipeline.sha }, schema));
    return sha !== null && trial?.parent_ids.includes(sha) ? pipeline : undefined;
  }

  async function findPipeline(sha: string): Promise<Pipeline | undefined> {
    const requests = await api.all(`GET ${COMMIT}/merge_requests`, { id, sha }, mergeRequestSchema);
    const iid = requests.find((request) => request.sha === sha && request.state === 'opened')?.iid;
    if (iid) return currentPipeline(await api(`GET ${REQUEST}`, { id, iid }, mergeRequestSchema));
    return (await api(`GET ${PROJECT}/pipelines`, { id, sha, per_page: 1 }, z.array(pipelineSchema)))[0];
  }

  async function read(commit: string): Promise<Ci> {
    const pipeline = await findPipeline(commit);
    const state = stateOf(pipeline);
    if (!pipeline || state !== 'failed') return { state, failures: [] };
    // Unlike a pipeline's jobs, these include what other services reported.
    const jobs = await api.all(
      `GET ${COMMIT}/statuses`,
      { id, sha: pipeline.sha, pipeline_id: pipeline.id },
      jobSchema,
    );
    const failed = jobs
      .filter((job) => job.status === 'failed' && !job.allow_failure)
      .map((job): CiJob => ({
        state,
        name: job.name,
        url: job.target_url ?? pipeline.web_url,
        summary: job.description ?? '',
        readLog: async () =>
          (await unlessMissing(api.tail(`GET ${PROJECT}/jobs/{job_id}/trace`, { id, job_id: job.id }))) ?? '',
      }));
    const summary = 'No job of its own failed. Its configuration may be invalid, or a pipeline that it started failed.';
    return describeCi(failed.length > 0 ? failed : [{ state, name: 'Pipeline', url: pipeline.web_url, summary }]);
  }

  return { read, stateOf: async (request) => stateOf(await currentPipeline(request)) };
}
