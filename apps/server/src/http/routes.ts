import {
  routes,
  type RouteDefinition,
  type RouteName,
  type RouteRequest,
  type RouteResponse,
} from '@slipway/contract/api/routes';
import { problemSchema } from '@slipway/contract/problem';
import type {
  FastifyInstance,
  FastifyReply,
  FastifyRequest,
  FastifySchemaCompiler,
  FastifySerializerCompiler,
  FastifyServerOptions,
  RouteHandlerMethod,
} from 'fastify';
import { z } from 'zod';
import { describeIssues } from './errors.ts';

export type RouteHandlers<Names extends RouteName> = {
  [Name in Names]: (
    request: RouteRequest<Name> & Pick<FastifyRequest, 'actor' | 'cookies' | 'headers' | 'host'>,
    reply: FastifyReply,
  ) => RouteResponse<Name> | Promise<RouteResponse<Name>>;
};

const errorResponses = { default: z.object({ error: problemSchema }).describe('The cause and the next step') };

const STRANGER_BODY_BYTES = 8192;

const validate: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart = 'request' }) =>
  (data) => {
    const result = schema.safeParse(data);
    return result.success ? { value: result.data } : { error: describeIssues(result.error, httpPart) };
  };

/** Parsing drops every field that the contract does not name. */
const serialize: FastifySerializerCompiler<z.ZodType> =
  ({ schema }) =>
  (data) =>
    JSON.stringify(schema.parse(data));

/** Given these at its creation, Fastify never loads its own. Its types describe only those. */
export const zodCompilers = {
  compilersFactory: { buildValidator: () => validate, buildSerializer: () => serialize },
} as unknown as FastifyServerOptions['schemaController'];

/** Registers the contract's routes. A route without a handler does not compile. */
export function registerRoutes(api: FastifyInstance, handlers: RouteHandlers<RouteName>): void {
  for (const [name, route] of Object.entries(routes) as [RouteName, RouteDefinition][]) {
    const [method = '', url = ''] = name.split(' ');
    const { summary, role, audit, status = 200, params, query, body, response } = route;
    const handle = handlers[name] as RouteHandlerMethod;
    api.route({
      method,
      url,
      ...(role === 'anyone' && { bodyLimit: STRANGER_BODY_BYTES }),
      config: { access: role, audit },
      schema: {
        summary,
        ...{ 'x-role': role },
        ...(role === 'anyone' && { security: [] }),
        ...(params && { params }),
        ...(query && { querystring: query }),
        ...(body && { body }),
        response: { [status]: response, ...errorResponses },
      },
      handler: async (request, reply) => handle.call(api, request, reply.code(status)),
    });
  }
}
