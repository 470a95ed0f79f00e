import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';

/** A model's refusal, in the terms that all three APIs share. */
export interface Refusal {
  status: number;
  message: string;
  /** When a rate limit ends, if the API said. */
  resetAt: Date | undefined;
}

const text = z.string().catch('');
const errorSchema = z.object({
  type: text,
  code: z.union([z.string(), z.number()]).catch(''),
  message: text,
  resets_at: z.number().optional().catch(undefined),
  details: z.array(z.object({ reason: text, retryDelay: text })).catch([]),
});
type ErrorBody = z.infer<typeof errorSchema>;

/** For an error within a stream, which has no status of its own. */
const STATUS_BY_NAME = new Map([
  ['rate_limit_error', 429],
  ['rate_limit_exceeded', 429],
  ['overloaded_error', 529],
  ['server_is_overloaded', 503],
  ['invalid_request_error', 400],
  ['context_length_exceeded', 400],
  ['invalid_prompt', 400],
]);
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Such as 6m0s or 1.5s. NaN for anything else. */
function durationMs(duration = ''): number {
  const parts = [...duration.slice(0, 40).matchAll(/(\d+(?:\.\d+)?)(ms|[smhd])/g)];
  return parts.length === 0
    ? NaN
    : parts.reduce((sum, [, size, unit = '']) => sum + Number(size) * (UNIT_MS[unit] ?? 0), 0);
}

/** The latest of the times that it states, since every limit that was reached has to end. */
function resetOf(headers: IncomingHttpHeaders, error: ErrorBody, now: number): Date | undefined {
  const header = (name: string): string | undefined => headers[name]?.toString() || undefined;
  const retryAfter = header('retry-after') ?? '';
  const spent = Object.keys(headers).filter((name) => /ratelimit.*-remaining/.test(name) && header(name) === '0');
  const times = [
    /^[\d.]+$/.test(retryAfter) ? now + Number(retryAfter) * 1000 : Date.parse(retryAfter),
    now + Number(header('retry-after-ms')),
    Number(header('anthropic-ratelimit-unified-reset')) * 1000,
    Number(error.resets_at) * 1000,
    now + durationMs(/(?:try again|retry) in (\S+)/i.exec(error.message)?.[1]),
    ...error.details.map(({ retryDelay }) => now + durationMs(retryDelay)),
    ...spent.map((name) => {
      const reset = header(name.replace('remaining', 'reset')) ?? '';
      return name.startsWith('anthropic') ? Date.parse(reset) : now + durationMs(reset);
    }),
  ].filter((time) => !Number.isNaN(new Date(time).getTime()));
  return times.length > 0 ? new Date(Math.max(...times)) : undefined;
}

/** `status` is left out for an error within a stream. */
export function readRefusal(
  { status, headers, body }: { status?: number; headers: IncomingHttpHeaders; body: unknown },
  now: number,
): Refusal {
  const error = errorSchema.parse(z.object({ error: z.looseObject({}) }).safeParse(body).data?.error ?? {});
  const { type, code, message, details } = error;
  const stated =
    status ?? (typeof code === 'number' ? code : (STATUS_BY_NAME.get(code) ?? STATUS_BY_NAME.get(type) ?? 500));
  // Google answers a wrong key with 400. OpenAI answers 429 also where no wait would help.
  const isWrongKey = details.some(({ reason }) => reason === 'API_KEY_INVALID');
  const isEmpty = [type, code].includes('insufficient_quota');
  const meant = isWrongKey ? 401 : isEmpty ? 402 : message.startsWith('Request too large') ? 413 : stated;
  return { status: meant, message, resetAt: meant === 429 ? resetOf(headers, error, now) : undefined };
}
