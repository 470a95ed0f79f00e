import { mkdir, truncate, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { temporaryFolder } from './repositories.ts';

/** Mounts a new XFS image on a folder, and returns the function that unmounts it. Only root can. */
export async function mountReflinkDisk(
  folder: string,
  bytes: number,
  options = 'loop',
): Promise<() => Promise<unknown>> {
  const image = path.join(await temporaryFolder(), 'image');
  await Promise.all([mkdir(folder, { recursive: true }), writeFile(image, '').then(() => truncate(image, bytes))]);
  const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' };
  await execa('mkfs.xfs', ['-q', '-m', 'reflink=1', image], { env });
  await execa('mount', ['-o', options, image, folder], { env });
  // The pipe closes however this process ends.
  const unmounter = execa('sh', ['-c', 'read -r _; umount --lazy "$0"', folder], { env, detached: true });
  return () => (unmounter.stdin.end(), unmounter);
}
