import { SlipwayError, toProblem, type Problem } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { RetryLaterError } from '@slipway/connectors/retry-later';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { isDatabaseOutage } from '../operations/outage.ts';

/** Any other problem is with what the request names, such as a remote that cannot be read, and gets 422. */
const STATUS_BY_CODE: Record<string, number> = {
  'invalid-request': 400,
  unauthorized: 401,
  'sign-in-refused': 401,
  'invite-refused': 401,
  forbidden: 403,
  'host-refused': 403,
  'origin-refused': 403,
  'unknown-route': 404,
  'unknown-project': 404,
  'unknown-ticket': 404,
  'unknown-campaign': 404,
  'unknown-blocker': 404,
  'dependency-cycle': 409,
  'unknown-tracker': 404,
  'unknown-delivery': 404,
  'unknown-runner': 404,
  'unknown-person': 404,
  'unknown-invitation': 404,
  'unknown-token': 404,
  'unknown-screenshot': 404,
  'no-worktree': 404,
  'no-archive': 404,
  'unknown-destination': 404,
  'unknown-notification': 404,
  'wrong-state': 409,
  'worktree-held': 409,
  'worktree-exists': 409,
  'name-taken': 409,
  'last-admin': 409,
  'request-too-large': 413,
  'rate-limited': 429,
  'too-many-requests': 429,
  unexpected: 500,
  'secret-unreadable': 500,
  'runner-offline': 503,
  disconnected: 503,
  'oidc-unavailable': 503,
  'database-stopped': 503,
  'not-ready': 503,
  'disk-full': 507,
};

const CORRECT_THE_REQUEST = 'Correct the request. /api/v1/openapi.json describes every route.';
const ISSUES_SHOWN = 5;

export const invalidRequest = (message: string, nextStep = CORRECT_THE_REQUEST): SlipwayError =>
  new SlipwayError({ code: 'invalid-request', message, nextStep });

export function describeIssues({ issues }: z.ZodError, part: string): SlipwayError {
  const lines = issues.slice(0, ISSUES_SHOWN).map(({ path, message }) => `${path.join('.') || part}: ${message}.`);
  return invalidRequest(lines.join(' ').slice(0, 2000));
}

export const unknownRoute = ({ method, url }: FastifyRequest): SlipwayError =>
  new SlipwayError({ code: 'unknown-route', message: `There is no ${method} ${url}.`, nextStep: CORRECT_THE_REQUEST });

export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(error);
  // Fastify's own refusals know their status.
  const ownStatus = error instanceof SlipwayError ? undefined : error.statusCode;
  const status = error instanceof RetryLaterError ? 503 : (ownStatus ?? STATUS_BY_CODE[problem.code] ?? 422);
  if (status === 500) request.log.error({ err: error }, `${request.method} ${request.url.split('?')[0]} failed`);
  void reply.code(status).header('cache-control', 'no-store').send({ error: problem });
}

function problemOf(error: FastifyError): Problem {
  if (error instanceof SlipwayError) return toProblem(error);
  if (error.statusCode === undefined && isDatabaseOutage(error)) {
    return { code: 'database-stopped', message: 'The database does not answer.', nextStep: 'Try again in a moment.' };
  }
  const { statusCode = 500, message } = error;
  if (statusCode === 413) {
    return {
      code: 'request-too-large',
      message: 'The request is too large.',
      nextStep: `Keep it under ${limits.requestBytes / MEBIBYTE} MiB. Large files belong in the repository.`,
    };
  }
  if (statusCode < 500) return toProblem(invalidRequest(message));
  const problem = toProblem(error);
  // An internal message may quote a query and its values.
  return problem.code === 'unexpected' ? { ...problem, message: 'The server failed. Its log has the cause.' } : problem;
}
