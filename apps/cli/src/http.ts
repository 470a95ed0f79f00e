import type { IncomingMessage } from 'node:http';
import type { ClientOptions } from '@slipway/contract/client';

interface Request {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  /** Milliseconds of silence after which the request fails. */
  timeout?: number;
}

export function request(url: string, { body, ...options }: Request): Promise<IncomingMessage> {
  // Loading the global fetch, or importing these modules, costs more than all the rest of a command.
  const transport = process.getBuiltinModule(
    url.startsWith('https:') ? 'node:https' : 'node:http',
  ) as typeof import('node:http');
  return new Promise((resolve, reject) => {
    const outgoing = transport.request(url, { ...options, agent: false }, resolve);
    outgoing.on('timeout', () => outgoing.destroy(new Error('The server went silent.')));
    outgoing.on('error', reject).end(body);
  });
}

export const fetchWithin =
  (timeout: number): NonNullable<ClientOptions['fetch']> =>
  async (url, init) => {
    const response = await request(url, { ...init, timeout });
    const status = response.statusCode ?? 0;
    const text = async (): Promise<string> => {
      let received = '';
      for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) received += chunk;
      return received;
    };
    const headers = { get: (name: string) => response.headers[name]?.toString() ?? null };
    return { ok: status >= 200 && status < 300, status, headers, text };
  };
