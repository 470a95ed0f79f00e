import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, toProblem } from '@slipway/contract/errors';
import type { Phase } from '@slipway/contract/events';
import type { Transcript } from '@slipway/project/transcript';
import { takeTurns, unlessAborted } from '@slipway/system/tasks';
import { captureCheckpoint, type Captured, type CaptureRequest } from '@slipway/worktree/checkpoint/capture';
import { glanceAt, type Glance } from '@slipway/worktree/checkpoint/glance';
import type { CallServer } from '../connection/link.ts';
import { answerFor } from '../runs/answered.ts';
import { policyOf } from '../runs/publish.ts';
import type { Ending, WorkingRun } from '../runs/run-context.ts';
import { upload } from './transfer.ts';

/** Checks or a push that take longer than this get a checkpoint that says the agent has answered. */
const QUICK_PUBLISH_MS = 2000;
/** How long the last checkpoint may hold up a run's end, and the end of one that was told to stop. */
const LAST_MS = 120_000;
const STOPPING_MS = 20_000;

type Scope = CaptureRequest['scope'];
type Notice = Parameters<Transcript['notice']>;

/** Keeps the server's checkpoint of a run up to date. No failure of it fails the run. */
export class Checkpointer {
  private readonly inTurn = takeTurns();
  private readonly ended = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  /** Undefined until the agent starts: before that, the server's checkpoint is as good as any. */
  private scope: Scope | undefined;
  private conversation: Promise<Captured | undefined> | undefined;
  private lastSent: string | undefined;
  private mayBeStored: boolean;
  private failures = 0;
  private readonly said = new Set<string>();
  /** Set while checks run, whose output is to be read in one piece. */
  private held: Notice[] | undefined;

  constructor(private readonly run: WorkingRun) {
    this.mayBeStored = run.assignment.checkpoint !== null;
  }

  onPhase(phase: Phase): void {
    this.sayHeld();
    if (phase === 'checks') this.held = [];
    // No other runner can reach a remote that is a path.
    if (path.isAbsolute(this.run.plan.access.remote)) return;
    if (phase === 'agent' || phase === 'hand-off') {
      this.scope = 'everything';
      this.schedule(this.intervalMs);
      this.forgetConversation();
    }
    // Packed beside the hand-off, so that the pull request waits only for its upload.
    if (phase === 'hand-off' && this.run.worktree.record.conversation) this.conversation = this.packConversation();
    if ((phase === 'checks' || phase === 'push') && this.scope === 'everything') {
      this.scope = 'commits';
      this.schedule(Math.min(QUICK_PUBLISH_MS, this.intervalMs));
    }
  }

  /**
   * Call it once the run's processes are gone. `ending` is undefined if the run failed or was stopped. `onPacked` is
   * called if the worktree is no longer needed while an upload goes on.
   */
  async finish(ending: Ending | undefined, onPacked: () => void): Promise<void> {
    const { signal: stopped, progress } = this.run;
    clearTimeout(this.timer);
    this.ended.abort();
    this.sayHeld();
    const { scope } = this;
    if (!scope) return;

    const limit = new AbortController();
    const timers = [setTimeout(() => limit.abort(tookTooLong()), LAST_MS)];
    const hurry = (): void => void timers.push(setTimeout(() => limit.abort(tookTooLong()), STOPPING_MS));
    if (stopped.aborted) hurry();
    stopped.addEventListener('abort', hurry);
    const isAllOnRemote = (ending?.kind === 'pushed' || ending?.kind === 'unchanged') && !progress.hasLeftovers;
    await this.inTurn(() =>
      isAllOnRemote ? this.keepOnlyConversation(limit.signal, onPacked) : this.save(scope, limit.signal),
    )
      .catch((error: unknown) => this.report(error))
      .finally(() => timers.forEach(clearTimeout));
    stopped.removeEventListener('abort', hurry);
    this.forgetConversation();
  }

  private get intervalMs(): number {
    return this.run.machine.owner.checkpointSeconds * 1000;
  }

  private schedule(ms: number): void {
    const { signal } = this.ended;
    clearTimeout(this.timer);
    if (signal.aborted) return;
    const tick = async (): Promise<void> => {
      try {
        await this.inTurn(async () => this.scope && !signal.aborted && this.save(this.scope, signal));
        this.failures = 0;
      } catch (error) {
        // A file that the agent removes while it is being read spoils one attempt.
        if (!signal.aborted && ++this.failures > 1) this.report(error);
      }
      if (this.timer === timer) this.schedule(this.failures === 1 ? this.intervalMs / 10 : this.intervalMs);
    };
    const timer = setTimeout(() => void tick(), ms);
    this.timer = timer;
  }

  private async save(scope: Scope, signal: AbortSignal): Promise<void> {
    // Read first: the files must be no older than the answer that they are sent with.
    const { answered } = this.run.worktree.record;
    const glance = await glanceAt(this.run.worktree, { withWork: true, signal });
    const state = JSON.stringify([glance.fingerprint, scope, answered]);
    if (state === this.lastSent) return;
    await this.send(await this.capture(scope, glance, signal), answered, signal);
    this.lastSent = state;
    const withAnswer = answerFor(this.run, answered) ? ", with the agent's answer" : '';
    const text = `Sent a checkpoint to the server${withAnswer}.`;
    this.run.logger.info(text);
    this.say('info', text);
  }

  private capture(scope: Scope, glance: Glance, signal: AbortSignal): Promise<Captured> {
    const { worktree, plan } = this.run;
    return captureCheckpoint(worktree, { scope, glance, target: plan.target, policy: policyOf(this.run), signal });
  }

  private async packConversation(): Promise<Captured | undefined> {
    const { worktree, signal } = this.run;
    try {
      await this.origin();
      return await this.capture('conversation', await glanceAt(worktree, { withWork: false, signal }), signal);
    } catch (error) {
      if (!signal.aborted) this.report(error);
      return undefined;
    }
  }

  private async origin(): Promise<string> {
    const { worktree } = this.run;
    const origin = worktree.record.origin ?? randomUUID();
    if (!worktree.record.origin) await worktree.update({ origin });
    return origin;
  }

  private forgetConversation(): void {
    this.conversation?.then((captured) => captured && rm(captured.pack, { force: true })).catch(() => {});
    this.conversation = undefined;
  }

  private async keepOnlyConversation(signal: AbortSignal, onPacked: () => void): Promise<void> {
    const captured = await this.conversation;
    onPacked();
    if (captured) await this.send(captured, this.run.worktree.record.answered, signal);
    else if (this.mayBeStored) await this.caller(signal)('dropCheckpoint', this.run.lease);
  }

  private async send(
    { manifest, pack }: Captured,
    answered: WorkingRun['worktree']['record']['answered'],
    signal: AbortSignal,
  ): Promise<void> {
    const { assignment, lease, progress } = this.run;
    try {
      const origin = await this.origin();
      const run = {
        id: assignment.firstRunId,
        costUsd: progress.budgetUsedUsd,
        answered: answerFor(this.run, answered),
      };
      const unsaid = manifest.leftOut.filter((text) => this.isNews(text));
      if (unsaid.length > 0) {
        const nextStep = 'It stays on this runner, and does not move with the ticket.';
        this.say('warning', `Left out of the checkpoint: ${unsaid.join('; ')}.`, nextStep);
      }
      this.mayBeStored = true;
      await upload(this.caller(signal), lease, { origin, manifest: { ...manifest, run }, pack });
    } finally {
      await rm(pack, { force: true });
    }
  }

  /** A run that was told to stop does not wait for a server that is away. */
  private caller(signal: AbortSignal): CallServer {
    const { link, signal: stopped } = this.run;
    return (operation, input) => unlessAborted((stopped.aborted ? link.callOnce : link.call)(operation, input), signal);
  }

  private say(...notice: Notice): void {
    if (this.held) this.held.push(notice);
    else this.run.transcript.notice(...notice);
  }

  private sayHeld(): void {
    for (const notice of this.held ?? []) this.run.transcript.notice(...notice);
    this.held = undefined;
  }

  private isNews(text: string): boolean {
    return this.said.size < this.said.add(text).size;
  }

  private report(error: unknown): void {
    const { code, message } = toProblem(error);
    if (hasCode(error, 'lease-lost') || !this.isNews(code)) return;
    const nextStep = 'The work is safe on this runner. If the ticket moves, it goes on from an earlier checkpoint.';
    this.say('warning', `Could not make a checkpoint. ${message}`, nextStep);
  }
}

const tookTooLong = (): Error => new Error('It took too long.');
