import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { MEBIBYTE } from '@slipway/contract/limits';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const HOP_BY_HOP = /^(connection|keep-alive|proxy-\w+|te|trailer|upgrade)$/;
/** Small, since a door has many connections. A tool takes a question at most, and the hook sends only what is judged. */
const JSON_BYTES = MEBIBYTE / 8;

export const endToEndHeaders = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

/** If a reply is already under way, all that can be done is to cut it off. */
export function sendText(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`The message is larger than ${maxBytes / 1024} KiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export const readJson = async (request: IncomingMessage): Promise<unknown> =>
  JSON.parse((await readBody(request, JSON_BYTES)).toString());
