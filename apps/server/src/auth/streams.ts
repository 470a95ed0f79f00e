import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Context } from '../context.ts';
import { identifyPerson } from './authenticate.ts';

/** Covers a token that expires, and an update that got lost between servers. */
const RECHECK_MS = 30_000;

/** A stream outlives the check at its start, so it is checked again whenever people change. */
export function endWhenSignedOut(context: Context, request: FastifyRequest, { sse }: Pick<FastifyReply, 'sse'>): void {
  const recheck = (): void =>
    context.background.start("check a stream's sign-in", async () => {
      if (!(await identifyPerson(context, request))) sse.close();
    });
  const timer = setInterval(recheck, RECHECK_MS);
  const unsubscribe = context.live.subscribe((updates) => {
    if (updates.some(({ type }) => type === 'people')) recheck();
  });
  sse.onClose(() => {
    clearInterval(timer);
    unsubscribe();
  });
}
