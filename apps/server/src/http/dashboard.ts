import path from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { unknownRoute } from './errors.ts';

/** The dashboard's files hold no data, so they need no sign-in. Its own routes all get index.html. */
export async function serveDashboard(app: FastifyInstance, webRoot: string | undefined): Promise<void> {
  app.setNotFoundHandler((request, reply) => {
    if (webRoot === undefined || !isPage(request)) throw unknownRoute(request);
    return reply.sendFile('index.html');
  });
  if (webRoot === undefined) return;

  const root = path.resolve(webRoot);
  const hashedFiles = path.join(root, 'assets', path.sep);
  await app.register(fastifyStatic, {
    root,
    cacheControl: false,
    dotfiles: 'ignore',
    preCompressed: true,
    setHeaders(reply, file) {
      reply.header('cache-control', file.startsWith(hashedFiles) ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
}

const isPage = ({ method, url }: FastifyRequest): boolean =>
  (method === 'GET' || method === 'HEAD') && !/^\/(api|assets)(\/|$)/.test(url);
