import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { parseJson } from '@slipway/contract/json';
import { z } from 'zod';
import { passwordOf } from './git-server.ts';
import { sendJson } from './loopback.ts';

const MEDIA_TYPE = 'application/vnd.git-lfs+json';

const batchSchema = z.object({
  operation: z.enum(['download', 'upload']),
  objects: z.array(z.object({ oid: z.string().regex(/^[0-9a-f]{64}$/), size: z.int().min(0) })),
});

export const oidOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

export const pointerTo = (content: string): string =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(content)}\nsize ${Buffer.byteLength(content)}\n`;

/** Git LFS's batch API with basic transfers. Give `intercept` to a git server. */
export function createLfsService(token?: string) {
  const objects = new Map<string, Buffer>();
  /** The password of each request. */
  const tokens: Array<string | undefined> = [];
  let isFull = false;

  async function serve(request: IncomingMessage, response: ServerResponse, base: string, name: string): Promise<void> {
    const { method, headers } = request;
    const reply = (status: number, body: unknown): void =>
      sendJson(response, status, body, { 'content-type': MEDIA_TYPE, 'lfs-authenticate': 'Basic realm="LFS"' });
    tokens.push(passwordOf(headers.authorization));
    if (token !== undefined && tokens.at(-1) !== token) return reply(401, { message: 'Bad credentials' });
    if (method === 'GET' && objects.has(name)) return void response.end(objects.get(name));
    if (method === 'PUT') {
      const content = await buffer(request);
      if (oidOf(content) !== name) return reply(422, { message: 'The content does not match its id' });
      objects.set(name, content);
      return void response.end();
    }
    if (method !== 'POST' || name !== 'batch') return reply(404, { message: 'Not found' });
    if (!headers.accept?.startsWith(MEDIA_TYPE)) return reply(406, { message: `Accept must be ${MEDIA_TYPE}` });
    const { data } = batchSchema.safeParse(parseJson(await text(request)));
    if (!data) return reply(422, { message: 'Not a batch request' });
    if (isFull && data.operation === 'upload') return reply(403, { message: 'Over its data quota' });

    const answerFor = (oid: string) => {
      const action = { href: `http://${headers.host}${base}/${oid}` };
      if (data.operation === 'upload') return objects.has(oid) ? {} : { actions: { upload: action } };
      return objects.has(oid) ? { actions: { download: action } } : { error: { code: 404, message: 'No such object' } };
    };
    reply(200, { transfer: 'basic', objects: data.objects.map((object) => ({ ...object, ...answerFor(object.oid) })) });
  }

  return {
    objects,
    tokens,
    /** Stores the content, and returns its pointer. */
    add(content: string): string {
      objects.set(oidOf(content), Buffer.from(content));
      return pointerTo(content);
    },
    refuseUploads: (refuse: boolean): void => void (isFull = refuse),
    intercept: (request: IncomingMessage, response: ServerResponse): Promise<void> | undefined => {
      const [, base, name] = /^(.*\/info\/lfs\/objects)\/(\w+)$/.exec(request.url ?? '') ?? [];
      return base && name ? serve(request, response, base, name) : undefined;
    },
  };
}
