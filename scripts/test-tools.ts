// Installs the programs that the tests need and this machine lacks.
import { spawnSync } from 'node:child_process';
import { note, renderProblem } from '../apps/cli/src/output.ts';
import { installSystemPackages } from '../apps/cli/src/system-packages.ts';
import { SlipwayError, toProblem } from '../packages/contract/src/errors.ts';
import { findProgram } from '../packages/system/src/programs.ts';
import { GITEA_VERSION, giteaPrefix, giteaSearchPath } from '../packages/testkit/src/gitea-program.ts';

/** Each Debian package, with a shell command that succeeds where its program is present. */
const TOOLS = {
  bubblewrap: 'command -v bwrap',
  chromium: 'command -v chromium || command -v chromium-browser',
  'git-lfs': 'command -v git-lfs',
  'python3-venv': '/usr/bin/python3 -c "import ensurepip"',
  cargo: 'command -v cargo',
  'build-essential': 'command -v cc',
  postgresql: 'command -v initdb || ls /usr/lib/postgresql/*/bin/initdb',
  'redis-server': 'command -v redis-server && command -v redis-cli',
  xfsprogs: 'PATH=$PATH:/usr/sbin:/sbin command -v mkfs.xfs',
  'openssh-client': 'command -v ssh-keygen',
  gnupg: 'command -v gpg',
  lsof: 'command -v lsof',
  procps: 'command -v ps && command -v pgrep',
  curl: 'command -v curl',
  tmux: 'command -v tmux',
  systemd: 'command -v systemd-analyze',
};

const findMissing = (): string[] =>
  Object.entries(TOOLS).flatMap(([name, probe]) => (spawnSync('sh', ['-c', probe]).status === 0 ? [] : [name]));

/** Debian has no Gitea. */
function installGitea(): void {
  if (findProgram('gitea', giteaSearchPath)) return;
  const installer = ['micromamba', 'mamba', 'conda'].map((name) => findProgram(name)).find(Boolean);
  const args = ['create', '-y', '-q', '-p', giteaPrefix, '--override-channels', '-c', 'conda-forge'];
  if (installer) spawnSync(installer, [...args, `gitea=${GITEA_VERSION}`], { stdio: 'inherit' });
  if (findProgram('gitea', giteaSearchPath)) return;
  throw new SlipwayError({
    code: 'install-failed',
    message: `The tests need Gitea, and ${installer ? `${installer} could not` : 'there is no micromamba to'} install it from conda-forge.`,
    nextStep: `Put micromamba, or Gitea ${GITEA_VERSION} itself, on the PATH. Then try again.`,
  });
}

try {
  const missing = findMissing();
  if (missing.length > 0) await installSystemPackages(missing);
  const stillMissing = findMissing().join(', ');
  if (stillMissing) {
    const message = `The tests need ${stillMissing}, which installing did not provide.`;
    throw new SlipwayError({ code: 'install-failed', message, nextStep: 'Put it on the PATH, then try again.' });
  }
  installGitea();
} catch (error) {
  await note(renderProblem(toProblem(error)));
  process.exitCode = 1;
}
