import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { takeScreenshots, VIEWS } from './screenshots.ts';
import { startBusyTeam, type Team } from './team.ts';

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { shots: { type: 'string' }, views: { type: 'string', default: Object.keys(VIEWS).join() } },
});

const team = await startBusyTeam();
try {
  const extras = new URL('extras/', import.meta.url);
  for (const file of await readdir(extras)) {
    const { seed } = (await import(new URL(file, extras).href)) as { seed: (team: Team) => Promise<void> };
    await seed(team);
  }
  if (values.shots) {
    await takeScreenshots(team, { folder: values.shots, paths, views: values.views.split(',') });
  } else {
    console.log(`A busy team is at ${team.server.signInLink}\nSLIPWAY_HOME=${team.server.home}\nCtrl+C ends it.`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  }
} finally {
  await team.close();
}
