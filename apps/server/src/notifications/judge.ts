import type { DestinationKind } from '@slipway/contract/api/notifications';
import type { Problem } from '@slipway/contract/errors';
import type { Answer } from './post.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** After each failed attempt. Together a little over a day. */
const WAITS_MS = [5000, MINUTE_MS, 5 * MINUTE_MS, 30 * MINUTE_MS, 2 * HOUR_MS, 8 * HOUR_MS, 16 * HOUR_MS];
const LONGEST_RETRY_AFTER_MS = 6 * HOUR_MS;

export interface Verdict {
  /** Null if it was taken. */
  problem: Problem | null;
  /** No attempt can succeed until a person has changed something. */
  isFinal?: boolean;
  /** The receiver wants no more messages. */
  isGone?: boolean;
  /** The receiver wants no message at all before then. */
  quietUntil?: Date;
}

export function judgeAnswer(kind: DestinationKind, host: string, answer: Answer, now: Date): Verdict {
  const { status, text } = answer;
  if (status >= 200 && status < 300) return { problem: null };
  // Slack names its reason in one word. Any other body might hold the address, or whatever else lies behind it.
  const reason = kind === 'slack' && /^[a-z_]{3,60}$/.test(text) ? ` (${text})` : '';
  const problem = (nextStep: string): Problem => ({
    code: 'not-accepted',
    message: `${host} answered with status ${status}${reason}.`,
    nextStep,
  });

  if (status === 429 || (status === 503 && answer.retryAfter)) {
    return { problem: problem('It asked Slipway to wait.'), quietUntil: readRetryAfter(answer.retryAfter, now) };
  }
  if (status === 410) {
    return {
      problem: problem('It is gone, so it was paused. Correct its address and resume it.'),
      isFinal: true,
      isGone: true,
    };
  }
  if (status < 400)
    return { problem: problem('Redirects are not followed. Give the final address.'), isFinal: kind === 'slack' };
  if (kind === 'slack' && status < 500 && status !== 408) {
    const nextStep = 'Check in Slack that the channel and its incoming webhook still exist, or give a new address.';
    return { problem: problem(nextStep), isFinal: true };
  }
  return { problem: problem("Look in the receiver's log. Any status from 200 to 299 counts as taken.") };
}

/** Seconds or a date. */
function readRetryAfter(header = '', now: Date): Date {
  const asked = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now.getTime();
  const ms = Number.isNaN(asked) ? MINUTE_MS : Math.min(Math.max(asked, 1000), LONGEST_RETRY_AFTER_MS);
  return new Date(now.getTime() + ms);
}

/** When to try again after this many attempts, or null for never. `chance`, from 0 to 1, spreads retries out. */
export function nextAttemptAt(verdict: Verdict, attempts: number, now: Date, chance: number): Date | null {
  const waitMs = WAITS_MS[attempts - 1];
  if (!verdict.problem || verdict.isFinal || waitMs === undefined) return null;
  return new Date(Math.max(now.getTime() + waitMs * (1 + chance / 5), verdict.quietUntil?.getTime() ?? 0));
}
