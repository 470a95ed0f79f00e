import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { installedProject, NPM_CACHE } from './web-project.ts';

interface Locked {
  name?: string;
  version: string;
  integrity?: string;
}

function cachedFile(integrity: string): string {
  const [algorithm = '', digest = ''] = integrity.split('-');
  const hex = Buffer.from(digest, 'base64').toString('hex');
  return path.join(NPM_CACHE, '_cacache/content-v2', algorithm, hex.slice(0, 2), hex.slice(2, 4), hex.slice(4));
}

/**
 * An npm registry on loopback that serves the benchmark project's real packages. Tools bypass a proxy for 127.0.0.1,
 * so it listens on another loopback address.
 */
export async function startCachedRegistry(): Promise<{ url: string; close(): void }> {
  const lockfile = await readFile(path.join(await installedProject(), 'package-lock.json'), 'utf8');
  const versions = new Map<string, Locked[]>();
  for (const [folder, locked] of Object.entries(
    (JSON.parse(lockfile) as { packages: Record<string, Locked> }).packages,
  )) {
    const name = locked.name ?? folder.split('node_modules/').at(-1) ?? '';
    versions.set(name, [...(versions.get(name) ?? []), locked]);
  }

  const server = createServer((request, response) => {
    const [name = '', tarball] = decodeURIComponent(request.url ?? '')
      .slice(1)
      .split('/-/');
    const fileOf = ({ version }: Locked): string => `${name.split('/').at(-1)}-${version}.tgz`;
    const known = versions.get(name) ?? [];
    const { integrity } = known.find((locked) => fileOf(locked) === tarball) ?? {};
    if (integrity)
      return void createReadStream(cachedFile(integrity))
        .on('error', () => response.writeHead(404).end())
        .pipe(response);
    if (tarball || known.length === 0) return void response.writeHead(404).end();
    const entries = known.map((locked) => {
      const dist = { integrity: locked.integrity, tarball: `${url}${name}/-/${fileOf(locked)}` };
      return [locked.version, { ...locked, name, dist }] as const;
    });
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ name, versions: Object.fromEntries(entries) }));
  });
  await once(server.listen(0, '127.0.0.2'), 'listening');
  const url = `http://127.0.0.2:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}
