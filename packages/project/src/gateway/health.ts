import { modelFailure } from '@slipway/agents/model-failures';
import type { SlipwayError } from '@slipway/contract/errors';
import type { Refusal } from './refusals.ts';

/** Agents try again for anything from a second to hours, so the gateway says when it is enough. */
const MOST_FAILURES = 4;
/** A longer wait for a rate limit is better spent without a slot. */
const PATIENCE_MS = 20_000;

/** No status means that there was no reply. */
export type Fault = Partial<Refusal> & { message: string };

/** How the model's API is doing, by the requests that have passed. */
export class Health {
  /** What went wrong with the latest request, and with the latest for the agent's own work. */
  failure: SlipwayError | undefined;
  workFailure: SlipwayError | undefined;
  private failures = 0;

  /** The agent may act on a reply before its stream has closed. */
  answering(isWork: boolean): void {
    if (isWork) this.workFailure = undefined;
  }

  succeeded(isWork: boolean): void {
    this.failure = undefined;
    this.answering(isWork);
    if (isWork) this.failures = 0;
  }

  /** Returns the failure if it is no use for the agent to go on trying. */
  failed(isWork: boolean, { status, message, resetAt }: Fault, now: number): SlipwayError | undefined {
    this.failure = modelFailure(status, message, resetAt);
    if (isWork) this.workFailure = this.failure;
    const mayPass = status === undefined || status === 429 || status >= 500;
    const isLong = (resetAt?.getTime() ?? 0) - now > PATIENCE_MS;
    const isHopeless =
      status === 401 || status === 402 || (isWork && mayPass && (isLong || ++this.failures >= MOST_FAILURES));
    return isHopeless ? this.failure : undefined;
  }
}
