import { findCredentials, learnCredentials } from '@slipway/agents/credentials';
import { RateLimited } from '@slipway/agents/model-failures';
import { SlipwayError, toProblem } from '@slipway/contract/errors';
import type { Phase, RunEvent } from '@slipway/contract/events';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import type { Assignment, Lease, Outcome } from '@slipway/contract/runner-protocol';
import { NO_USAGE } from '@slipway/contract/usage';
import { learnProjectSecrets } from '@slipway/project/environment';
import type { Machine } from '@slipway/project/machine';
import { Transcript } from '@slipway/project/transcript';
import { KnownSecrets } from '@slipway/system/secrets';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import type { Logger } from 'pino';
import type { Link } from '../connection/link.ts';
import type { Projects } from '../projects/projects.ts';
import { executeRun } from './execute-run.ts';
import type { Journal } from './journal.ts';
import { Cancelled, Interrupted } from './stop-reasons.ts';
import { Asked } from './questions.ts';
import type { Ending, PhaseDetails, RunProgress } from './run-context.ts';

/** A start that takes longer than this shows its progress; a quicker one is not slowed by reporting it. */
const QUIET_START_MS = 300;

export interface RunServices {
  machine: Machine;
  projects: Projects;
  link: Link;
  runnerToken: string;
  logger: Logger;
}

const transcriptTooLarge = (): SlipwayError =>
  new SlipwayError({
    code: 'transcript-too-large',
    message: `The run was ended because its output passed ${limits.transcriptBytesPerRun / MEBIBYTE} MiB.`,
    nextStep: 'Have the command print less, or write to a file. Then retry; its files are kept.',
  });

/** One attempt at a run, from its assignment to its outcome. */
export class LiveRun {
  private readonly stopping = new AbortController();
  private readonly progress: RunProgress = {
    usage: NO_USAGE,
    budgetUsedUsd: 0,
    answer: null,
    checks: [],
    session: undefined,
    onText: undefined,
  };
  private readonly secrets = new KnownSecrets();
  private readonly transcript = new Transcript(
    this.secrets,
    (events) => this.record(events),
    () => this.journal.whenRoom(),
  );
  private onStarted = (): void => {};
  private readonly started = new Promise<void>((resolve) => (this.onStarted = resolve));
  private phase: Phase | undefined;

  constructor(
    readonly lease: Lease,
    private readonly journal: Journal,
    private readonly services: RunServices,
  ) {}

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  stop(reason: Error): void {
    this.stopping.abort(reason);
  }

  steer(text: string): boolean {
    // A planner or reviewer is forgotten after its turn, and the message with it.
    return (this.phase === 'agent' && this.progress.session?.steer(text)) || false;
  }

  /** Resolves once the run's processes are gone. Undefined if it was interrupted. */
  async execute(assignment: Assignment, dispatchedBy: number): Promise<Outcome | undefined> {
    const { machine, projects, link, runnerToken } = this.services;
    const { lease, secrets, transcript, progress, signal } = this;
    const logger = this.services.logger.child({ ticket: assignment.ticket.key, ...lease });
    const endStart = projects.starts.begin();
    const slowStart = setTimeout(this.onStarted, QUIET_START_MS);

    let ending: Ending | undefined;
    try {
      // Before anything can be written.
      learnProjectSecrets(assignment.project, secrets).add("the runner's token", runnerToken);
      const [project, credentials] = await Promise.all([
        projects.get(assignment.project),
        findCredentials(process.env),
      ]);
      learnCredentials(credentials, secrets);
      if (lease.attempt > 1) transcript.notice('info', 'The runner was restarted. The ticket goes on in its worktree.');

      const context = { lease, assignment, machine, project, link, credentials, secrets, transcript, progress, signal };
      const onStarted = (): void => {
        endStart();
        this.onStarted();
        project.keepWarm({ fetch: false });
      };
      ending = await executeRun(
        {
          ...context,
          logger,
          onStarted,
          stop: (reason) => this.stop(reason),
          enter: (...phase) => this.enter(...phase),
        },
        dispatchedBy,
      );
    } catch (error) {
      ending = this.endingFor(signal.aborted ? signal.reason : error, assignment, logger);
    } finally {
      endStart();
      clearTimeout(slowStart);
      this.onStarted();
    }
    logger.info({ outcome: ending?.kind ?? 'interrupted' }, 'The run ended');
    const { checks } = progress;
    const replies = progress.replies?.size ? Array.from(progress.replies, ([id, text]) => ({ id, text })) : undefined;
    return ending && { ...ending, ...progress.usage, answer: progress.answer, replies, checks };
  }

  private endingFor(cause: unknown, { ticket }: Assignment, logger: Logger): Ending | undefined {
    if (cause instanceof Interrupted) return undefined;
    if (cause instanceof Cancelled) {
      this.transcript.notice('info', 'The run was cancelled. Its files are kept.');
      return { kind: 'cancelled' };
    }
    const mask = (text: string): string => this.secrets.mask(text);
    if (cause instanceof Asked) {
      this.progress.answer = mask(cause.question);
      this.transcript.emit({ type: 'message', role: 'agent', text: cause.question });
      return { kind: 'asked' };
    }
    if (!(cause instanceof SlipwayError))
      logger.error({ stack: mask(String(cause instanceof Error ? cause.stack : cause)) }, 'The run failed');
    const { code, message, nextStep } = toProblem(cause);
    const how =
      cause instanceof Refusal
        ? `The work is kept. Reply to have the agent mend it, or do so in \`slipway worktree shell ${ticket.key}\` and retry. `
        : '';
    const error = { code, message: mask(message), nextStep: mask(how + nextStep) };
    if (cause instanceof RateLimited) {
      this.transcript.notice('warning', error.message, error.nextStep);
      return { kind: 'limited', error, resetAt: cause.resetAt?.toISOString() ?? null };
    }
    this.transcript.notice('error', error.message, error.nextStep);
    return { kind: 'failed', error, findings: cause instanceof Refusal ? [...cause.findings] : [] };
  }

  private enter(phase: Phase, details?: PhaseDetails): void {
    this.signal.throwIfAborted();
    if (phase === this.phase) return;
    this.transcript.emit({ type: 'phase', phase, ...details, ...(this.progress.stepFailed && { afterFailure: true }) });
    this.progress.stepFailed = false;
  }

  private record(events: RunEvent[]): void {
    try {
      this.journal.append(events);
      this.journal.sendSoon(this.started);
      if (this.journal.bytes > limits.transcriptBytesPerRun) throw transcriptTooLarge();
    } catch (error) {
      // Output that cannot be kept ends the run: no line is dropped in silence.
      this.stop(error as Error);
    }
    const [first] = events;
    if (first?.type === 'phase') this.phase = first.phase;
    if (first?.type === 'output' || first?.type === 'tool-result') {
      this.progress.onText?.(events.map((event) => ('text' in event ? event.text : '')).join('\n'));
    }
  }
}
