import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { MEBIBYTE } from '@slipway/contract/limits';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const HOP_BY_HOP = /^(connection|keep-alive|proxy-\w+|te|trailer|upgrade)$/;
const BODY_BYTES = 16 * MEBIBYTE;

export const endToEndHeaders = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

/** If a reply is already under way, all that can be done is to cut it off. */
export function sendText(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > BODY_BYTES) throw new Error(`The request is larger than ${BODY_BYTES / MEBIBYTE} MiB.`);
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}
