import { lstat, mkdir, readdir, readlink, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ifExists } from '@slipway/system/files';
import { SYSTEM_FOLDERS } from '../machine/toolchains.ts';
import { SANDBOX_HOME } from '../sandbox.ts';

export const SANDBOX_USER_ID = 1000;

/** An allow-list, since a runner that is root could read all the rest of /etc. */
const SHOWN_IN_ETC =
  /^(alternatives|ca-certificates|chromium(\.d)?|debian_version|fonts|java-.+|ld\.so\.cache|localtime|mime\.types|os-release|protocols|python3[\d.]*|services|terminfo)$/;
const SHOWN_BELOW_ETC = [
  'ssl/certs',
  'ssl/openssl.cnf',
  'ssl/cert.pem',
  'pki/tls/certs',
  'pki/ca-trust',
  'maven/m2.conf',
  'maven/logging',
];

const OWN_ETC = {
  passwd: `agent:x:${SANDBOX_USER_ID}:${SANDBOX_USER_ID}::${SANDBOX_HOME}:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n`,
  group: `agent:x:${SANDBOX_USER_ID}:\nnogroup:x:65534:\n`,
  hosts: '127.0.0.1 localhost slipway\n::1 localhost\n',
  'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
};

export interface SystemMounts {
  arguments: readonly string[];
  paths: readonly string[];
}

/** The operating system, read-only, with an /etc of the sandbox's own. */
export async function prepareSystemMounts(folder: string): Promise<SystemMounts> {
  const args: string[] = [];
  const paths: string[] = [];
  for (const system of SYSTEM_FOLDERS) {
    const entry = await ifExists(lstat(system));
    if (!entry) continue;
    args.push(...(entry.isSymbolicLink() ? ['--symlink', await readlink(system)] : ['--ro-bind', system]), system);
    paths.push(system);
  }

  const etc = path.join(folder, 'etc');
  await rm(etc, { recursive: true, force: true });
  await mkdir(etc, { recursive: true });
  for (const [name, content] of Object.entries(OWN_ETC)) await writeFile(path.join(etc, name), content);
  args.push('--ro-bind', etc, '/etc');

  for (const name of [...(await readdir('/etc')).filter((entry) => SHOWN_IN_ETC.test(entry)), ...SHOWN_BELOW_ETC]) {
    const source = path.join('/etc', name);
    const entry = await stat(source).catch(() => undefined);
    if (!entry) continue;
    const mountPoint = path.join(etc, name);
    await mkdir(entry.isDirectory() ? mountPoint : path.dirname(mountPoint), { recursive: true });
    if (!entry.isDirectory()) await writeFile(mountPoint, '');
    args.push('--ro-bind-try', source, source);
    paths.push(source);
  }
  return { arguments: args, paths };
}
