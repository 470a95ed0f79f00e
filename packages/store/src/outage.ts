/** Connections that broke, a server that is stopping, starting, full or read-only, and a lost race for locks. */
const SQL_STATES = /^(08...|57P0[1235]|53300|25P03|25006|40001|40P01)$/;
const SOCKET_CODES = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** Prisma's codes for a server out of reach, a closed connection, a full pool and a transaction that was cut off. */
const PRISMA_CODES = /^P(1001|1002|1008|1017|2024|2028|2034|2037)$/;
/** `pg` gives these no code. */
const MESSAGES = /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to)/;

/** Whether the same request can succeed later, because the database was only away. */
export function isOutage(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, originalCode, message, cause, meta } = error as Record<string, unknown>;
  const hasCode = [code, originalCode].some(
    (one) => typeof one === 'string' && [SQL_STATES, SOCKET_CODES, PRISMA_CODES].some((codes) => codes.test(one)),
  );
  if (hasCode || (typeof message === 'string' && MESSAGES.test(message))) return true;
  const { kind } = error as { kind?: unknown };
  if (kind === 'DatabaseNotReachable' || kind === 'ConnectionClosed' || kind === 'SocketTimeout') return true;
  return isOutage(cause) || isOutage((meta as { driverAdapterError?: unknown } | undefined)?.driverAdapterError);
}
