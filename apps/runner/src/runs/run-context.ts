import type { AgentSession } from '@slipway/agents/agent';
import type { Credentials } from '@slipway/agents/credentials';
import type { Phase } from '@slipway/contract/events';
import type { Assignment, Lease, Outcome } from '@slipway/contract/runner-protocol';
import type { Usage } from '@slipway/contract/usage';
import type { CheckResult } from '@slipway/contract/work';
import type { Machine } from '@slipway/project/machine';
import type { Plan } from '@slipway/project/plan';
import type { Transcript } from '@slipway/project/transcript';
import type { KnownSecrets } from '@slipway/system/secrets';
import type { Worktree } from '@slipway/worktree/worktree';
import type { Logger } from 'pino';
import type { Link } from '../connection/link.ts';
import type { Project } from '../projects/project.ts';

type Without<Union, Keys extends PropertyKey> = Union extends unknown ? Omit<Union, Keys> : never;
export type Ending = Without<Outcome, 'costUsd' | 'answer' | 'checks'>;

/** Who does the work of a phase. */
export interface PhaseDetails {
  agent?: string;
  model?: string;
}

/** What a run has found out so far. It is reported however the run ends. */
export interface RunProgress {
  usage: Usage;
  /** Of `limits.usd`, with what the runs whose work it goes on with have used. */
  budgetUsedUsd: number;
  answer: string | null;
  checks: CheckResult[];
  /** The agent's answers to review comments, by the message's id. */
  replies?: Map<number, string>;
  /** The present phase's checks or review did not pass. */
  stepFailed?: boolean;
  /** The worktree has work that the ticket's branch does not, such as a stash. */
  hasLeftovers?: boolean;
  /** The agent, while it is at work. */
  session: AgentSession | undefined;
  /** Hears each piece of the transcript, once there is a worktree to explain denials for. */
  onText: ((text: string) => void) | undefined;
}

/** What every phase of a run gets. */
export interface RunContext {
  lease: Lease;
  assignment: Assignment;
  machine: Machine;
  project: Project;
  link: Link;
  logger: Logger;
  credentials: Credentials;
  secrets: KnownSecrets;
  transcript: Transcript;
  progress: RunProgress;
  /** Aborts on a cancel, a limit or a shutdown. Its reason says which. */
  signal: AbortSignal;
  stop(reason: Error): void;
  enter(phase: Phase, details?: PhaseDetails): void;
  /** Says that the agent is about to start, or that none will. */
  onStarted(): void;
}

/** A run that has its worktree. */
export interface WorkingRun extends RunContext {
  plan: Plan;
  worktree: Worktree;
}
