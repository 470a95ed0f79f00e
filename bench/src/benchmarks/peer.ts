import { existsSync } from 'node:fs';
import { chmod, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { git, gitEnv, temporaryFolder } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { median, repeat, untilQuiet } from '../measure/time.ts';
import { startCachedRegistry } from '../real/cached-registry.ts';
import { timeStart, untilWarm } from '../real/starts.ts';
import { CACHE, createWebProject } from '../real/web-project.ts';
import type { Report } from '../report.ts';

/** It downloads and runs another product, so it runs only when it is named. */
export const isOptional = true;

/** The last release tried that holds its program. */
const PEER = 'vibe-kanban@0.0.71';
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 15);
const SLOTS = 10;

async function fetchPeer(): Promise<string> {
  const folder = path.join(CACHE, PEER);
  const program = path.join(folder, 'vibe-kanban');
  if (existsSync(program)) return program;
  await mkdir(folder, { recursive: true });
  const inFolder = execa({ cwd: folder });
  const { stdout: archive } = await inFolder`npm pack --silent ${PEER}`;
  await inFolder`tar -xzf ${archive}`;
  await inFolder`unzip package/dist/linux-${process.arch}/vibe-kanban.zip`;
  await chmod(program, 0o755);
  return program;
}

/** It reports to outside services, and deletes what it does not know under /var/tmp, so it gets neither. */
async function startPeer(checkout: string) {
  const [home, scratch] = [await temporaryFolder(), await temporaryFolder()];
  const writable = [home, checkout].flatMap((folder) => ['--bind', folder, folder]);
  const walls = ['--unshare-net', '--unshare-pid', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev'];
  const mounts = ['--proc', '/proc', '--bind', scratch, '/var/tmp', ...writable];
  const probe = [...process.execArgv, fileURLToPath(new URL('../baselines/peer-probe.ts', import.meta.url))];
  const subprocess = execa('bwrap', [...walls, ...mounts, process.execPath, ...probe, await fetchPeer(), checkout], {
    extendEnv: false,
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: '/var/tmp', ...gitEnv },
  });
  const lines = subprocess[Symbol.asyncIterator]();
  return {
    async timeStarts(count: number): Promise<number> {
      subprocess.stdin.write(`${count}\n`);
      return Number((await lines.next()).value);
    },
    close: () => (subprocess.stdin.end(), subprocess),
  };
}

/** Slipway fetches, sandboxes and brings 490 MB of dependencies. The peer does none of the three. */
export async function run(report: Report): Promise<void> {
  const registry = await startCachedRegistry();
  const project = await createWebProject();
  const checkout = await temporaryFolder();
  await git(checkout, 'clone', '--quiet', '--no-local', project.remote, '.');
  const peer = await startPeer(checkout);
  const slipway = await startSlipway({ slots: SLOTS, env: { npm_config_registry: registry.url } });
  try {
    await slipway.api('POST /projects', { body: { source: project.remote, name: 'web' } });
    await Promise.all([timeStart(slipway, 'web'), peer.timeStarts(1)]);
    for (const [name, count, rounds] of [
      ['Start, median', 1, ROUNDS],
      ['Ten at once, until the last starts', SLOTS, 3],
    ] as const) {
      const samples = await repeat(rounds, async () => {
        await untilWarm(slipway, SLOTS);
        const theirs = await peer.timeStarts(count);
        await project.moveTarget();
        await untilQuiet();
        const starts = await Promise.all(Array.from({ length: count }, () => timeStart(slipway, 'web', ['sleep 2'])));
        return { theirs, ours: Math.max(...starts.map(({ times }) => times[0] ?? Number.NaN)) };
      });
      const baseline = {
        name: `${PEER}, no sandbox or dependencies`,
        value: median(samples.map(({ theirs }) => theirs)),
      };
      report.figure({
        name,
        unit: 'ms',
        value: median(samples.map(({ ours }) => ours)),
        baseline,
        atMost: 1,
        aim: 0.5,
      });
    }
  } finally {
    await Promise.all([slipway.stop(), peer.close()]);
    registry.close();
  }
}
