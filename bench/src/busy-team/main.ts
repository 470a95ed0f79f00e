import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { addExtras } from './extras.ts';
import { takeScreenshots, VIEWS } from './screenshots.ts';
import { startBusyTeam } from './team.ts';

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { shots: { type: 'string' }, views: { type: 'string', default: Object.keys(VIEWS).join() } },
});

const team = await startBusyTeam();
try {
  await addExtras(team);
  if (values.shots) {
    await takeScreenshots(team, { folder: values.shots, paths, views: values.views.split(',') });
  } else {
    console.log(`A busy team is at ${team.server.signInLink}\nSLIPWAY_HOME=${team.server.home}\nCtrl+C ends it.`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  }
} finally {
  await team.close();
}
