import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { ProjectSettings } from '@slipway/contract/settings';
import { ifExists } from '@slipway/system/files';
import type { Slipway } from '@slipway/testkit/slipway';
import { expect } from 'vitest';

let projects = 0;

interface ProjectOptions {
  name?: string;
  token?: string;
  settings?: ProjectSettings;
}

export async function addProject(slipway: Slipway, source: string, options: ProjectOptions = {}) {
  const { name = `project${++projects}`, token, settings } = options;
  const { api } = slipway;
  await api('POST /projects', { body: { source, name, token, codeHost: 'git' } });
  const configure = (next: ProjectSettings) =>
    api('PATCH /projects/:name', { params: { name }, body: { settings: next } });
  if (settings) await configure(settings);

  const start = (command: string, base: 'remote' | 'local' = 'remote') =>
    api('POST /tickets', { body: { project: name, title: 'Do it', command, base } });
  const run = async (command: string, base?: 'local') => slipway.waitFor((await start(command, base)).key);
  const folder = async (kind: 'layers' | 'staging' | 'tickets'): Promise<string> => {
    const repos = path.join(slipway.home, 'repos');
    const clone = (await readdir(repos)).find((entry) => entry.startsWith(`${name}-`) && entry.endsWith('.git'));
    return path.join(repos, `${clone?.slice(0, -'.git'.length)}.${kind}`);
  };
  return {
    name,
    configure,
    start,
    run,
    folder,
    list: async (kind: 'layers' | 'staging' | 'tickets') => (await ifExists(readdir(await folder(kind)))) ?? [],
    /** Runs a script that must not fail at any line. */
    succeed: async (script: string, base?: 'local') => succeeded(slipway, await run(`set -e\n${script}`, base)),
    setSecret: (secret: string, scope: 'setup' | 'run', value: string) =>
      api('PUT /projects/:name/secrets/:secret', { params: { name, secret }, body: { value, scope } }),
  };
}

export const logOf = async (slipway: Slipway, { key }: Ticket): Promise<string> =>
  (await slipway.transcript(key)).flatMap(({ event }) => ('text' in event ? event.text : [])).join('\n');

export async function succeeded(slipway: Slipway, ticket: Ticket): Promise<Ticket> {
  expect(ticket.error, ticket.error ? await logOf(slipway, ticket) : undefined).toBeNull();
  return ticket;
}

export async function again(slipway: Slipway, { key, state }: Ticket): Promise<Ticket> {
  if (state === 'failed') await slipway.api('POST /tickets/:key/retry', { params: { key } });
  else await slipway.api('POST /tickets/:key/reply', { params: { key }, body: { text: 'Go on.' } });
  return slipway.waitFor(key);
}

/** One script for a ticket's first run, and another for the later ones. */
export const inTwoRuns = (first: string, later: string): string =>
  `if [ -e ~/ran ]; then\n${later}\nelse\ntouch ~/ran\n${first}\nfi`;
