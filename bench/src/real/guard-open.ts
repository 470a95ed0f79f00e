import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Opened } from '@slipway/guard/worktrees/open';
import { createPerson } from '@slipway/testkit/person';
import { execa } from 'execa';
import { median, millisecondsOf, repeat, settleDisk, timeScript } from '../measure/time.ts';
import { megabytesOf } from '../measure/usage.ts';
import type { Report } from '../report.ts';
import { startCachedRegistry } from './cached-registry.ts';
import { createWebProject, NPM_CACHE } from './web-project.ts';

const ROUNDS = 3;

/** Both ways write to `disk`. The layer is built and npm's cache is full before anything is timed. */
export async function compareOpening(
  report: Report,
  disk: string,
  method: 'reflink' | 'copy',
  timesFaster: number,
): Promise<void> {
  const [registry, project] = await Promise.all([startCachedRegistry(), createWebProject()]);
  const { checkout } = project;
  const home = path.join(disk, 'slipway');
  const npm = { npm_config_registry: registry.url };
  try {
    const person = await createPerson({ ...npm, SLIPWAY_HOME: home });
    await mkdir(home);
    await writeFile(path.join(home, 'runner.yml'), `layerMethods: [${method}]`);
    const open = async (name: string): Promise<string> => {
      const opened = await person.guard<Opened>(checkout, 'open', name);
      if (opened.method !== method) throw new Error(`The dependencies came by ${opened.method}.`);
      return opened.path;
    };
    const tree = await open('first');
    await execa(process.execPath, ['-e', 'require("@mui/material")'], { cwd: tree });

    const rounds = await repeat(ROUNDS, async (round) => {
      await project.moveTarget();
      await settleDisk();
      const own = await millisecondsOf(() => open(`round-${round}`));
      await settleDisk();
      const folder = path.join(disk, `plain-${round}`);
      const script = `git worktree add -q -b plain-${round} ${folder} origin/main; cd ${folder}; npm ci --prefer-offline --no-audit --no-fund`;
      return {
        own,
        plain: await timeScript(script, checkout, { ...npm, HOME: person.userHome, npm_config_cache: NPM_CACHE }),
      };
    });
    report.figure({
      name: `guard open with ${Math.round(await megabytesOf(path.join(tree, 'node_modules')))} MB of dependencies, by ${method}`,
      unit: 'ms',
      value: median(rounds.map(({ own }) => own)),
      baseline: { name: 'git worktree add, npm ci', value: median(rounds.map(({ plain }) => plain)) },
      atMost: 1 / timesFaster,
    });
    report.detail(
      'Each round',
      rounds.map(({ own, plain }) => `${Math.round(own)} / ${Math.round(plain)} ms`).join(', '),
    );
  } finally {
    registry.close();
  }
}
