import { z } from 'zod';
import { codeHostSchema, secretScopeSchema } from './api/projects.ts';
import { checkpointSchema, checkpointServerOperations } from './checkpoint-protocol.ts';
import { assignedCampaignSchema, collisionOperations } from './collision-protocol.ts';
import { timedEventSchema } from './events.ts';
import { limits } from './limits.ts';
import { safeName } from './names.ts';
import { offerSchema, personRefSchema } from './offer.ts';
import { problemSchema } from './problem.ts';
import { retentionRunnerOperations, retentionServerOperations } from './retention-protocol.ts';
import type { Operations } from './rpc.ts';
import { agentSchema, modelSchema, projectSettingsSchema, resolvedSettingsSchema } from './settings.ts';
import { commentPlaceSchema, evidenceSchema, planTextSchema, screenshotNameSchema, ticketPlanSchema } from './steps.ts';
import { tokensSchema, usageSchema } from './usage.ts';
import {
  changedFileSchema,
  checkResultSchema,
  commitIdSchema,
  diagnosisSchema,
  diffSchema,
  findingSchema,
  runReasonSchema,
  startReportSchema,
} from './work.ts';

/** A WebSocket, opened with the runner's bearer token. */
export const RUNNER_SOCKET_PATH = '/api/v1/runner-socket';
export const PROTOCOL_VERSION = 1;
export const HEARTBEAT_MS = 10_000;
export const JOB_LOCK_MS = 60_000;

/** A job's whole payload, and the fence on every report. */
export const leaseSchema = z.object({ runId: safeName, attempt: z.int().positive() });
export type Lease = z.infer<typeof leaseSchema>;

export const jobIdOf = ({ runId, attempt }: Lease): string => `run-${runId}-${attempt}`;

const gitCredentialSchema = z.object({
  token: z.string(),
  /** The project's own token is used instead of the machine's git credentials; the server's only after them. */
  source: z.enum(['project', 'server']),
});
export type GitCredential = z.infer<typeof gitCredentialSchema>;

/** For one repository. A duration, since the two machines' clocks may differ. */
const pushTokenSchema = z.object({ token: z.string(), validMs: z.number() });
export type PushToken = z.infer<typeof pushTokenSchema>;

/** All that a runner needs to work on a project. It holds credentials, so it is never put in a job or on disk. */
export const projectAccessSchema = z.object({
  /** Unique for all time, and safe as a folder name: the project's name and a random suffix. */
  folder: safeName,
  name: z.string(),
  remote: z.string(),
  target: z.string(),
  codeHost: codeHostSchema,
  apiUrl: z.string().nullable(),
  /** The primary checkout that the project was added from, if it is on this runner. */
  checkout: z.string().nullable(),
  credential: gitCredentialSchema.nullable(),
  /** In place of a credential: git's tokens come from `issuePushToken`. */
  usesApp: z.boolean().optional(),
  settings: projectSettingsSchema,
  /** It is kept only for its worktrees and archives: it was removed, or this runner may no longer work on it. */
  isRemoved: z.boolean().optional(),
  secrets: z.array(z.object({ name: z.string(), value: z.string(), scope: secretScopeSchema })),
});
export type ProjectAccess = z.infer<typeof projectAccessSchema>;

export const assignmentSchema = z.object({
  reason: runReasonSchema,
  /** This run's id, or if the ticket has moved, that of the run whose work it goes on with. */
  firstRunId: safeName,
  slot: z.int().positive(),
  /** The run follows an approval: the work is pushed as it is, with no agent. */
  publishOnly: z.boolean(),
  ownerHasBudget: z.boolean().optional(),
  /** How long the ticket has waited since it was queued, or last changed. */
  waitedMs: z.number().optional(),
  project: projectAccessSchema,
  checkpoint: checkpointSchema.nullable(),
  campaign: assignedCampaignSchema.nullish(),
  ticket: z.object({
    key: safeName,
    externalKey: z.string().nullish(),
    title: z.string(),
    body: z.string(),
    agent: agentSchema.nullable(),
    model: modelSchema.nullish(),
    owner: personRefSchema.nullable(),
    /** What a runner must have to take it. */
    labels: z.array(z.string()),
    base: z.enum(['remote', 'local']),
    /** Null until a runner has reported one, since `.slipway.yml` may hold the template. */
    branch: z.string().nullable(),
    /** The head of the last `pushed` outcome. */
    reviewedHead: commitIdSchema.nullable(),
    /** Fingerprints of the findings that a person has approved or waived. */
    approved: z.array(z.string()),
    wantsPlan: z.boolean().nullish(),
  }),
  /** What earlier runs have left. */
  dossier: z.object({ plan: ticketPlanSchema.nullable(), evidence: evidenceSchema.nullable() }).nullish(),
  /** People's replies and follow-ups, oldest first. `fresh` ones have not been through a run that ended in an answer. */
  messages: z.array(
    z.object({
      id: z.int(),
      reason: runReasonSchema,
      text: z.string(),
      place: commentPlaceSchema.nullable(),
      fresh: z.boolean(),
    }),
  ),
});
export type Assignment = z.infer<typeof assignmentSchema>;

const outcomeBase = z.object({
  costUsd: z.number().min(0),
  tokens: tokensSchema.optional(),
  answer: z.string().nullable(),
  checks: z.array(checkResultSchema),
  /** Given with work that has been through its steps. */
  evidence: evidenceSchema.optional(),
  /** The agent's answers to review comments, by the message's id. */
  replies: z.array(z.object({ id: z.int(), text: z.string() })).optional(),
});

export const outcomeSchema = z.discriminatedUnion('kind', [
  /** `commits` (subjects, oldest first) and `files` cover the whole branch. */
  outcomeBase.extend({
    kind: z.literal('pushed'),
    head: commitIdSchema,
    commits: z.array(z.string()),
    files: z.array(changedFileSchema),
    /** The target branch's pull request template. */
    template: z.string().optional(),
  }),
  outcomeBase.extend({ kind: z.literal('unchanged') }),
  /** The work waits for a person's approval. */
  outcomeBase.extend({ kind: z.literal('needs-approval'), findings: z.array(findingSchema) }),
  /** A plan waits for approval, or a person has rewritten the branch. */
  outcomeBase.extend({ kind: z.literal('needs-person'), asking: problemSchema }),
  /** The agent's question is its `answer`. */
  outcomeBase.extend({ kind: z.literal('asked') }),
  /** The model's rate or usage limit was reached. `resetAt` is null if the API did not say when it ends. */
  outcomeBase.extend({ kind: z.literal('limited'), error: problemSchema, resetAt: z.iso.datetime().nullable() }),
  /** `findings` are those that a person could waive. */
  outcomeBase.extend({ kind: z.literal('failed'), error: problemSchema, findings: z.array(findingSchema) }),
  outcomeBase.extend({ kind: z.literal('cancelled') }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;

/** `lost`: the run has ended or has a later attempt. */
const leaseStateSchema = z.enum(['held', 'cancelled', 'lost']);
export type LeaseState = z.infer<typeof leaseStateSchema>;

const nothing = z.void();
const jobId = z.string().regex(/^run-[\w.-]{1,120}$/);
const lockToken = z.string().regex(/^[\w:-]{8,100}$/);

/** The part of a BullMQ backend that a worker needs. A job never fails: a failed run is an outcome. */
const queueOperations = {
  moveToActive: { input: z.object({ token: lockToken }), output: z.unknown() },
  waitForJob: { input: z.object({ seconds: z.number().positive() }), output: z.unknown() },
  extendLocks: {
    input: z.object({ jobIds: z.array(jobId).max(1024), tokens: z.array(lockToken).max(1024) }),
    output: z.array(z.string()),
  },
  moveToCompleted: { input: z.object({ jobId, token: lockToken }), output: z.unknown() },
} satisfies Operations;

/** What a runner calls. Each can be repeated after a lost reply. */
export const serverOperations = {
  ...queueOperations,
  ...retentionServerOperations,
  ...checkpointServerOperations,
  /** First on every connection. Started runs of this runner that are not in `leases` get a new attempt. */
  hello: {
    input: z.object({
      protocol: z.int(),
      version: z.string(),
      platform: z.string(),
      slots: z.int().min(0).max(256),
      diagnoses: z.array(diagnosisSchema),
      offer: offerSchema.prefault({}),
      leases: z.array(leaseSchema),
    }),
    output: z.object({ ownerId: z.string().nullable(), heartbeatMs: z.number().min(100) }),
  },
  /** Renews the leases, and answers with the state of each. Also sent just before every push. */
  heartbeat: {
    input: z.object({
      leases: z.array(leaseSchema),
      diagnoses: z.array(diagnosisSchema).optional(),
      offer: offerSchema.optional(),
    }),
    output: z.array(leaseStateSchema),
  },
  listProjects: { input: nothing, output: z.array(projectAccessSchema) },
  issuePushToken: { input: z.object({ folder: safeName }), output: pushTokenSchema },
  /** Whether a ticket is merged, declined or cancelled, so that the next may take the shared worktree from it. */
  hasEnded: { input: z.object({ key: safeName }), output: z.boolean() },
  /** Marks the run as started. Null if the lease is not held. */
  claimRun: { input: leaseSchema, output: assignmentSchema.nullable() },
  /** `from` counts an attempt's events from 0. Those already stored are skipped. Earlier attempts may still append. */
  appendEvents: {
    input: leaseSchema.extend({ from: z.int().min(0), events: z.array(timedEventSchema) }),
    output: z.object({ stored: z.int() }),
  },
  /** Only the fields that are given change. */
  updateRun: {
    input: leaseSchema.extend({
      branch: z.string().max(255).optional(),
      start: startReportSchema.optional(),
      agent: safeName.optional(),
      pushedHead: commitIdSchema.optional(),
      waiting: problemSchema.nullable().optional(),
    }),
    output: nothing,
  },
  reportPlan: {
    input: leaseSchema.extend({ text: planTextSchema, needsApproval: z.boolean() }),
    /** The plan overlaps with other work, so the run is to be released instead of building it. */
    output: z.object({ mustWait: z.boolean() }),
  },
  /** In base64. They replace the ticket's earlier ones. */
  saveScreenshots: {
    input: leaseSchema.extend({
      screenshots: z
        .array(z.object({ name: screenshotNameSchema, content: z.string().max(limits.screenshotBytes * 1.5) }))
        .max(limits.screenshots),
    }),
    output: nothing,
  },
  /** Takes the run's running total. Answers with the tightest budget of its ticket, project and owner, if they have any. */
  reportUsage: {
    input: z.object({ runId: safeName, usage: usageSchema }),
    output: z.object({ leftUsd: z.number(), problem: problemSchema }).nullable(),
  },
  /** In place of an outcome, after `handOverRun`. Frees the slot, and queues the ticket again. */
  releaseRun: { input: leaseSchema, output: nothing },
  /** Sent once the run's processes are gone and its events are stored. Frees the slot. */
  finishRun: { input: leaseSchema.extend({ outcome: outcomeSchema }), output: nothing },
} satisfies Operations;

const ticketInProject = z.object({ project: projectAccessSchema, key: safeName });

/** What the server calls. */
export const runnerOperations = {
  ...retentionRunnerOperations,
  ...collisionOperations(projectAccessSchema),
  /** Turns a path or URL into a remote, and checks that it and the target branch can be read. */
  inspectRemote: {
    input: z.object({ source: z.string(), target: z.string().nullable(), credential: gitCredentialSchema.nullable() }),
    output: z.object({ remote: z.string(), checkout: z.string().nullable(), target: z.string() }),
  },
  /** The remote that a path or URL stands for, without reading it. It may have a credential in it. */
  locateRemote: { input: z.object({ source: z.string() }), output: z.object({ remote: z.string() }) },
  projectsChanged: { input: nothing, output: nothing },
  readSettings: { input: z.object({ project: projectAccessSchema }), output: resolvedSettingsSchema },
  /** Sent at dispatch, so that the fetch begins while the job is still on its way. Nothing depends on its arrival. */
  expectRun: { input: z.object({ runId: safeName, folder: safeName }), output: nothing },
  /** Asks it to stop the run, send a last checkpoint and release it. Repeated until it has. */
  handOverRun: { input: leaseSchema, output: nothing },
  cancelRun: { input: leaseSchema, output: nothing },
  /** If the agent cannot take the message now, the server keeps it for the next run. */
  steerRun: { input: leaseSchema.extend({ text: z.string() }), output: z.object({ delivered: z.boolean() }) },
  readDiff: { input: ticketInProject, output: diffSchema },
  readBundle: {
    input: ticketInProject,
    output: z.object({ head: commitIdSchema.nullable(), bundle: z.string().nullable() }),
  },
  /** Fetches, then answers with the keys whose head has reached the target by a merge, squash or rebase. */
  findMerged: {
    input: z.object({
      project: projectAccessSchema,
      tickets: z.array(z.object({ key: safeName, head: commitIdSchema, campaignBranch: z.string().nullish() })),
    }),
    output: z.array(z.string()),
  },
} satisfies Operations;

export type ServerOperations = typeof serverOperations;
export type RunnerOperations = typeof runnerOperations;
