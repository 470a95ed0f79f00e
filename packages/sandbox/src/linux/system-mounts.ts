import { cpSync, lstatSync, mkdirSync, mkdtempSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { FOUND_FROM_ABOVE } from '../machine/machine-settings.ts';
import { entriesOf, isLink, isSystem, pathsIn, realPath, stampOf, statOf, SYSTEM_FOLDERS } from '../machine/paths.ts';
import { writeFiles } from '../machine/write-files.ts';
import { SANDBOX_HOME } from '../sandbox.ts';

export const SANDBOX_USER_ID = 1000;
export const SETTINGS_FOLDER = '/etc/slipway';

// An allow-list, since a runner that is root could read all the rest of /etc. Bubblewrap reads the whole mount table
// again for every mount, so the small entries are copied once, and only the large ones mounted.
const COPIED_FROM_ETC =
  /^(chromium(\.d)?|debian_version|fonts|java-.+|ld\.so\.cache|localtime|mime\.types|os-release|protocols|python3[\d.]*|services|terminfo)$/;
const COPIED_FROM_BELOW_ETC = ['ssl/openssl.cnf', 'ssl/cert.pem', 'pki/tls/cert.pem', 'maven/m2.conf', 'maven/logging'];
const MOUNTED_FROM_ETC = ['alternatives', 'ssl/certs', 'ca-certificates/extracted', 'pki/tls/certs', 'pki/ca-trust'];

const OWN_ETC = {
  passwd: `agent:x:${SANDBOX_USER_ID}:${SANDBOX_USER_ID}::${SANDBOX_HOME}:/bin/bash\nnobody:x:65534:65534::/:/bin/false\n`,
  group: `agent:x:${SANDBOX_USER_ID}:\nnogroup:x:65534:\n`,
  hosts: '127.0.0.1 localhost slipway\n::1 localhost\n',
  'nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files\n',
};

/** These ask for a capability, or cannot be read at all. */
const GUARDED_BY_KERNEL = /^(\d+|kcore|kmsg|sysrq-trigger)$/;

export interface SystemMounts {
  arguments: readonly string[];
  /** What is shown of the machine's /etc. */
  etcPaths: readonly string[];
  /** Files that the runner's user can read and other users cannot. */
  masked: readonly string[];
}

const isPublic = (file: string): boolean => ((lstatSync(file, { throwIfNoEntry: false })?.mode ?? 0o4) & 0o4) !== 0;

const privateFilesIn = (folder: string): string[] =>
  pathsIn(folder).flatMap((file) => (isLink(file) ? [] : isPublic(file) ? privateFilesIn(file) : [file]));

function findPrivateFiles(): string[] {
  const settings = ['/usr/etc', '/usr/local/etc'].flatMap(privateFilesIn);
  if (process.getuid?.() !== 0) return settings;
  const kernelFiles = entriesOf('/proc').flatMap(({ name }) => (GUARDED_BY_KERNEL.test(name) ? [] : `/proc/${name}`));
  return [...settings, ...kernelFiles.filter((file) => !isPublic(file))];
}

function copyInto(etc: string, source: string): void {
  const real = realPath(source);
  if (!real) return;
  const copy = path.join(etc, path.relative('/etc', source));
  mkdirSync(path.dirname(copy), { recursive: true });
  if (isSystem(real)) symlinkSync(real, copy);
  else cpSync(real, copy, { recursive: true, verbatimSymlinks: true, filter: isPublic });
}

function prepare(etc: string, settings: Record<string, string>, ownersMounts: readonly string[]): SystemMounts {
  const inEtc = (name: string): string => path.join('/etc', name);
  const names = entriesOf('/etc').flatMap(({ name }) => (COPIED_FROM_ETC.test(name) ? name : []));
  const copied = [...names, ...COPIED_FROM_BELOW_ETC].map(inEtc);
  const mounted = MOUNTED_FROM_ETC.map(inEtc).filter((source) => statOf(source));
  for (const source of copied) copyInto(etc, source);
  writeFiles(etc, OWN_ETC);
  writeFiles(path.join(etc, path.basename(SETTINGS_FOLDER)), settings);

  const owners = ownersMounts.flatMap((file) => realPath(file) ?? []).filter((file) => isWithin(file, '/etc'));
  for (const source of [...mounted, ...owners]) {
    const name = path.relative('/etc', source);
    if (statOf(source)?.isDirectory()) mkdirSync(path.join(etc, name), { recursive: true });
    else if (!statOf(path.join(etc, name))) writeFiles(etc, { [name]: '' });
  }

  return {
    arguments: [
      ...SYSTEM_FOLDERS.filter((system) => statOf(system)).flatMap((system) =>
        isLink(system) ? ['--symlink', readlinkSync(system), system] : ['--ro-bind', system, system],
      ),
      ...['--ro-bind', etc, '/etc'],
      ...mounted.flatMap((source) => ['--ro-bind-try', source, source]),
      ...FOUND_FROM_ABOVE.flatMap((name) => ['--symlink', path.join(SETTINGS_FOLDER, name), `/slipway/${name}`]),
    ],
    etcPaths: [...copied, ...mounted, ...Object.keys(OWN_ETC).map(inEtc)],
    masked: findPrivateFiles(),
  };
}

/**
 * The operating system, read-only, with an /etc of the sandbox's own. The result is the same object until a package
 * is installed. Running sandboxes keep the /etc that they have, which goes at the runner's next start.
 */
export function watchSystemMounts(
  folder: string,
  settings: Record<string, string>,
  ownersMounts: readonly string[],
): () => SystemMounts {
  const copies = path.join(folder, 'etc');
  rmSync(copies, { recursive: true, force: true });
  mkdirSync(copies, { recursive: true });
  let known: { stamp: string; mounts: SystemMounts } | undefined;
  return () => {
    const stamp = stampOf(['/etc/ld.so.cache', '/etc/alternatives', '/etc/localtime', '/usr/bin', '/usr/local/etc']);
    if (known?.stamp !== stamp) known = { stamp, mounts: prepare(mkdtempSync(`${copies}/`), settings, ownersMounts) };
    return known.mounts;
  };
}
