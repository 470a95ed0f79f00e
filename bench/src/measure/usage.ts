import { readdir, readFile } from 'node:fs/promises';
import { execa } from 'execa';

const MS_PER_TICK = 10;

/** Empty once the process has ended. */
const readOf = (pid: number, file: string): Promise<string> => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** A process and all below it. */
export async function familyOf(pid: number): Promise<number[]> {
  const children = (await readOf(pid, `task/${pid}/children`)).split(' ').filter(Boolean).map(Number);
  return [pid, ...(await Promise.all(children.map(familyOf))).flat()];
}

export async function sumOverFamily(pid: number, read: (pid: number) => Promise<number>): Promise<number> {
  return sum(await Promise.all((await familyOf(pid)).map(read)));
}

/** A process's own CPU milliseconds, and those of its children that have ended. */
export async function cpuOf(pid: number): Promise<number> {
  const stat = await readOf(pid, 'stat');
  return sum(stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16).map(Number)) * MS_PER_TICK;
}

/** Resident MB, with a page that several processes share divided among them. */
export async function memoryOf(pid: number): Promise<number> {
  return (Number(/^Pss:\s+(\d+)/m.exec(await readOf(pid, 'smaps_rollup'))?.[1] ?? 0) * 1024) / 1e6;
}

export const openFilesOf = async (pid: number): Promise<number> =>
  (await readdir(`/proc/${pid}/fd`).catch(() => [])).length;

export const mountsOf = async (pid: number): Promise<number> => (await readOf(pid, 'mountinfo')).split('\n').length - 1;

export async function megabytesOf(folder: string): Promise<number> {
  return (Number.parseInt((await execa('du', ['-sk', folder])).stdout, 10) * 1024) / 1e6;
}
