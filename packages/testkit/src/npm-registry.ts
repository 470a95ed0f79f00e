import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { sendJson, serveOnLoopback, type LoopbackAddress, type LoopbackServer } from './loopback.ts';
import { temporaryFolder } from './repositories.ts';

/** A package that exports its own name and version, as in `left@1.0.0`. */
async function pack(name: string, version: string): Promise<Uint8Array> {
  const folder = await temporaryFolder();
  await mkdir(path.join(folder, 'package'));
  await writeFile(path.join(folder, 'package/package.json'), JSON.stringify({ name, version }));
  await writeFile(path.join(folder, 'package/index.js'), `module.exports = '${name}@${version}';\n`);
  const options = { cwd: folder, encoding: 'buffer', stripFinalNewline: false } as const;
  return (await execa('tar', ['-czf', '-', 'package'], options)).stdout;
}

/** Serves these versions of each package. Those with a scope are private, and need the bearer token. */
export async function startNpmRegistry(
  packages: Record<string, string[]>,
  { token, address }: { token?: string; address?: LoopbackAddress } = {},
): Promise<LoopbackServer> {
  const tarballs = new Map<string, Uint8Array>();
  const tarballPath = (name: string, version: string): string => `${name}/-/${path.basename(name)}-${version}.tgz`;
  for (const [name, versions] of Object.entries(packages))
    for (const version of versions) tarballs.set(tarballPath(name, version), await pack(name, version));

  const server = await serveOnLoopback(async ({ url = '', headers }, response) => {
    const name = decodeURIComponent(url.slice(1));
    if (name.startsWith('@') && headers.authorization !== `Bearer ${token}`)
      return sendJson(response, 401, { error: 'Unauthorized' });
    if (tarballs.has(name)) return void response.end(tarballs.get(name));
    const versions = packages[name];
    if (!versions) return sendJson(response, 404, { error: 'Not found' });
    const manifestOf = (version: string) => {
      const file = tarballPath(name, version);
      const hash = createHash('sha512').update(tarballs.get(file) ?? '');
      return {
        name,
        version,
        dist: { tarball: `${server.url}/${file}`, integrity: `sha512-${hash.digest('base64')}` },
      };
    };
    sendJson(response, 200, {
      name,
      'dist-tags': { latest: versions.at(-1) },
      versions: Object.fromEntries(versions.map((version) => [version, manifestOf(version)])),
      time: Object.fromEntries(versions.map((version) => [version, '2020-01-01T00:00:00.000Z'])),
    });
  }, address);
  return server;
}
