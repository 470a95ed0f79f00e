// A runner for tests to kill: it runs one script in a sandbox, and passes on its output.
import { openSandboxes } from '../src/open-sandboxes.ts';

const [folder = '', script = ''] = process.argv.slice(2);
const sandboxes = await openSandboxes({ folder, env: process.env, mounts: [], privateHosts: [] });
const keeper = await sandboxes.startKeeper();
const build = () => keeper.sandbox({ mounts: [], cwd: '/', network: 'keeper', hidden: [] });
build().run(['bash', '--norc', '-c', script]).stdout.pipe(process.stdout);

// It dies at the worst moment: with a door and a sandbox half made.
process.on('SIGTERM', () => {
  void keeper.door();
  build();
  process.kill(process.pid, 'SIGKILL');
});
