import type { FastifyBaseLogger } from 'fastify';

const DEEPEST_CAUSE = 4;

const withoutCredentials = (text: string): string => text.replace(/(?<=:\/\/)[^\s/]+@/g, '***@');

/** Leaves out an error's other fields, where libraries put the request, the row or the command with its password. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: typeof error === 'string' ? withoutCredentials(error) : undefined };
  const { name: type, message, stack = '', cause } = error;
  return {
    type,
    code: 'code' in error ? String(error.code) : undefined,
    message: withoutCredentials(message),
    stack: withoutCredentials(stack),
    cause: cause instanceof Error && depth < DEEPEST_CAUSE ? describeError(cause, depth + 1) : undefined,
  };
}

export const withSafeErrors = (log: FastifyBaseLogger): FastifyBaseLogger =>
  log.child({}, { serializers: { err: (error: unknown) => describeError(error) } });
