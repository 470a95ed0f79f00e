import { SlipwayError } from '@slipway/contract/errors';
import { z } from 'zod';
import { cutText } from '../cut-text.ts';
import { isUntrusted, refusal, untrustedCertificate } from '../host-errors.ts';
import { RetryLaterError } from '../retry-later.ts';

export interface TrackerFailure {
  /** Undefined if no whole reply came. */
  status: number | undefined;
  detail: string;
  /** How long the service asks to be left alone. */
  waitMs?: number;
}

const MINUTE = 60_000;

/** For Linear and Jira. The code hosts' client explains its own failures. */
export function explainTrackerFailure(service: string, token: string, failure: TrackerFailure): SlipwayError {
  const { status, waitMs } = failure;
  const detail = cutText(failure.detail.replaceAll(token, '[token]'), 500);
  const after = (ms: number): Date => new Date(Date.now() + Math.min(Math.max(ms, 1000), 61 * MINUTE));

  if (status === 429) {
    const retryAt = after(waitMs ?? MINUTE);
    const message = `The token has reached ${service}'s rate limit, until ${retryAt.toISOString()}.`;
    const nextStep = 'Wait until then, poll less often, or use a token that other tools do not.';
    return new RetryLaterError({ code: 'rate-limited', message, nextStep }, retryAt);
  }
  if (isUntrusted(failure)) return untrustedCertificate(service, detail);
  if (status === undefined || status === 408 || status >= 500) {
    const message = `${service} ${status ? `failed with status ${status}` : `did not answer: ${detail}`}.`;
    const nextStep = `Slipway tries again. If it lasts, check the network, ${service}'s status and the tracker's address.`;
    return new RetryLaterError({ code: 'tracker-unavailable', message, nextStep }, after(waitMs ?? 0));
  }
  if (status === 401) {
    return refusal(
      'bad-token',
      `${service} refused the token: ${detail}`,
      'It may have expired. Give the tracker a new one.',
    );
  }
  if (status === 403) {
    return refusal(
      'token-not-allowed',
      `${service} denied access: ${detail}`,
      'Test the connection to see what is missing.',
    );
  }
  if (status === 404) {
    const nextStep = "Check the tracker's address and key, and what the token's account may see.";
    return refusal('not-in-tracker', `${service} does not show that to this token: ${detail}`, nextStep);
  }
  return refusal('tracker-refused', `${service} refused a request: ${detail}`, "Check the tracker's settings.");
}

export function parseReply<Reply>(service: string, schema: z.ZodType<Reply>, data: unknown): Reply {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new SlipwayError({
    code: 'unexpected-reply',
    message: `The reply is not as ${service}'s API gives it. ${cutText(z.prettifyError(result.error), 200)}`,
    nextStep: "Check the tracker's address.",
  });
}

/** Fetch's own message is only "fetch failed". */
export const networkDetail = (error: unknown): string =>
  error instanceof Error ? (error.cause instanceof Error ? error.cause : error).message : String(error);
