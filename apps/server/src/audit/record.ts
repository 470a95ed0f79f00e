import type { Actor } from '@slipway/contract/api/people';
import { API_PREFIX } from '@slipway/contract/client';
import type { Prisma } from '@slipway/store/database';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Context } from '../context.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The body's fields that go in the audit log. */
    audit?: readonly string[] | false;
  }
}

/** What names the thing that a request made. */
const NAMING_FIELDS = ['key', 'name', 'email'];
const VALUE_CHARACTERS = 300;

/** Records every change, and every refused one, before its reply leaves. Only listed fields are kept. */
export function auditRequests(api: FastifyInstance, { db, log }: Context): void {
  api.addHook('preSerialization', async (request, { statusCode: status }, reply) => {
    const { url = '', config } = request.routeOptions;
    if (!(config.audit ?? !['GET', 'HEAD'].includes(request.method))) return reply;
    const actor = request.actor as Actor | undefined;
    // Strangers may not fill the log: of their requests, only sign-ins within the limit are kept.
    const isSignIn = config.access === 'anyone' && (status < 400 || status === 401);
    if (!actor && !request.runnerId && !isSignIn) return reply;
    const runner = request.runnerId ? await db.runner.findUnique({ where: { id: request.runnerId } }) : null;

    const data = {
      at: new Date(),
      actorId: actor?.id,
      actor: runner ? `runner ${runner.name}` : actor?.name,
      action: `${request.method} ${url.slice(API_PREFIX.length)}`,
      details: detailsOf(request, status === 201 ? reply : undefined),
      status,
      address: request.ip,
    };
    // The change has been made, so an error here would only make the caller repeat it.
    await db.auditEntry
      .createMany({ data })
      .catch((error: unknown) => log.error({ err: error, entry: data }, 'Could not write to the audit log'));
    return reply;
  });
}

function detailsOf({ params, body, routeOptions }: FastifyRequest, made: unknown): Prisma.InputJsonObject {
  const pick = (source: unknown, names: readonly string[]) =>
    Object.entries(source ?? {}).filter(([name]) => names.includes(name));
  const entries = [
    ...pick(made, NAMING_FIELDS),
    ...pick(body, routeOptions.config.audit || []),
    ...Object.entries(params ?? {}),
  ];
  const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.fromEntries(entries.map(([name, value]) => [name, asText(value).slice(0, VALUE_CHARACTERS)]));
}
