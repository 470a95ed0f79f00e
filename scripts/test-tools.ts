// Installs the programs that the tests need and this machine lacks.
import { spawnSync } from 'node:child_process';
import { note, renderProblem } from '../apps/cli/src/output.ts';
import { installSystemPackages } from '../apps/cli/src/system-packages.ts';
import { SlipwayError, toProblem } from '../packages/contract/src/errors.ts';
import { findProgram } from '../packages/system/src/programs.ts';
import { GITEA_VERSION, giteaPrefix, giteaSearchPath } from '../packages/testkit/src/gitea-program.ts';

/**
 * Each Debian package, with a shell command that succeeds where its program is present. Slipway runs with the system's
 * folders alone on its PATH, so what its agents call must be in /usr/bin.
 */
const TOOLS = {
  bubblewrap: 'test -x /usr/bin/bwrap',
  chromium: 'test -x /usr/bin/chromium || test -x /usr/bin/chromium-browser',
  'git-lfs': 'test -x /usr/bin/git-lfs',
  'python3-venv': '/usr/bin/python3 -c "import ensurepip"',
  cargo: 'command -v cargo',
  'build-essential': 'test -x /usr/bin/cc && test -x /usr/bin/make',
  postgresql: 'test -x /usr/bin/psql && { test -x /usr/bin/initdb || ls /usr/lib/postgresql/*/bin/initdb; }',
  'redis-server': 'command -v redis-server && command -v redis-cli',
  xfsprogs: 'PATH=/usr/sbin:/usr/bin:/sbin command -v mkfs.xfs',
  'openssh-client': 'test -x /usr/bin/ssh-keygen',
  gnupg: 'command -v gpg',
  lsof: 'command -v lsof',
  procps: 'command -v ps && command -v pgrep',
  curl: 'test -x /usr/bin/curl',
  tmux: 'test -x /usr/bin/tmux',
  systemd: 'test -x /usr/bin/systemd-analyze',
};

const findMissing = (): string[] =>
  Object.entries(TOOLS).flatMap(([name, probe]) => (spawnSync('sh', ['-c', probe]).status === 0 ? [] : [name]));

/** Debian has no Gitea. */
function installGitea(): void {
  if (findProgram('gitea', giteaSearchPath)) return;
  const installer = findProgram('micromamba');
  const args = ['create', '-y', '-p', giteaPrefix, '--override-channels', '-c', 'conda-forge'];
  if (installer) spawnSync(installer, [...args, `gitea=${GITEA_VERSION}`], { stdio: ['ignore', 2, 2] });
  if (findProgram('gitea', giteaSearchPath)) return;
  throw new SlipwayError({
    code: 'install-failed',
    message: `The tests need Gitea, and ${installer ? 'micromamba could not' : 'there is no micromamba to'} install it from conda-forge.`,
    nextStep: `${installer ? 'Mend what it reports above, or put' : 'Put micromamba or'} Gitea ${GITEA_VERSION} on the PATH. Then try again.`,
  });
}

try {
  // First, so that a machine without micromamba hears of it before the long install.
  installGitea();
  const missing = findMissing();
  if (missing.length > 0) await installSystemPackages(missing);
  const stillMissing = findMissing().join(', ');
  if (stillMissing) {
    const message = `The tests need ${stillMissing}, which installing did not provide.`;
    throw new SlipwayError({ code: 'install-failed', message, nextStep: 'Put it on the PATH, then try again.' });
  }
} catch (error) {
  await note(renderProblem(toProblem(error)));
  process.exitCode = 1;
}
