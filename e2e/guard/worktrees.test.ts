import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { shellQuote } from '@slipway/system/shell';
import { createPerson } from '@slipway/testkit/person';
import { commitFiles, createRemote, git } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { expect, it, onTestFinished } from 'vitest';

const read = (file) => readFile(file, 'utf8');
const withSetup = (setup, more = {}) => ({
  '.slipway.yml': JSON.stringify({ setup }),
  '.gitignore': 'out\n.env\n',
  ...more,
});

async function arrange(files, cli) {
  const [remote, person] = [await createRemote(files), await createPerson({}, cli)];
  const { checkout } = remote;
  return {
    ...remote,
    person,
    guard: (...args) => person.guard(checkout, ...args),
    failing: async (...args) => JSON.parse((await person.slipway(checkout, 'guard', '--json', ...args)).stdout).error,
    sh: (cwd, script) => person.run(cwd, 'sh', '-ec', script),
  };
}

it('opens repositories of their own, from the fresh remote or the local HEAD, with included files and one layer', async () => {
  const { checkout, push, guard, sh, person } = await arrange(
    withSetup(
      'mkdir -p out/.bin out/{1..40}; echo $RANDOM$RANDOM > out/file; ln -s ../file out/.bin/link; touch out/-\\ a',
      { '.worktreeinclude': '.env' },
    ),
  );
  const fresh = await push({ 'new.txt': 'x' });
  await git(checkout, 'reset', '--hard', 'HEAD~');
  await git(checkout, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  const local = await commitFiles(checkout, { 'local.txt': 'x' }, 'Local');
  await writeFile(`${checkout}/.env`, 'A=1\n');
  await sh(checkout, 'mkdir -p ~/.config/git; echo .DS_Store > ~/.config/git/ignore');

  const [one, two] = await Promise.all([guard('open', 'one'), guard('open', 'two', '--base', 'local')]);
  expect(one).toMatchObject({ branch: 'guard/one', isNew: true, method: expect.stringMatching(/^(copy|reflink)$/) });
  expect([await git(one.path, 'rev-parse', 'HEAD'), await git(two.path, 'rev-parse', 'HEAD')]).toEqual([fresh, local]);
  expect([await read(`${one.path}/.env`), await read(`${one.path}/out/file`)]).toEqual([
    'A=1\n',
    await read(`${two.path}/out/file`),
  ]);
  expect((await sh(one.path, 'echo mine > out/file; touch .DS_Store; git status --porcelain')).stdout).toBe('');
  expect((await sh(one.path, 'cat out/.bin/link; ls -A out | wc -l')).stdout).toBe('mine\n43');
  expect(await read(`${two.path}/out/file`)).not.toContain('mine');
  expect(await git(checkout, 'for-each-ref', '--format=%(refname)', 'refs/heads')).toBe('refs/heads/main');
  expect((await person.slipway(two.path, 'guard', 'open', 'one')).stdout).toBe(one.path);
  expect(await guard('list')).toMatchObject([{ holds: [] }, { holds: [] }]);
});

it('runs setup again for a layer that holds absolute paths, which then work outside and inside', async () => {
  const setup = `mkdir out; echo $RANDOM > out/data; printf '#!/bin/sh\\ncat %s/out/data' "$PWD" > out/tool; chmod +x out/tool`;
  const { guard, sh } = await arrange(withSetup(setup));
  const { path, method } = await guard('open', 'task');
  expect([method, (await sh(path, 'out/tool')).exitCode]).toEqual(['setup', 0]);
  expect(await guard('open', 'task', '--', 'out/tool')).toMatchObject({ exitCode: 0 });
});

it('says what is wrong and the way on, when setup fails or the remote is away', async () => {
  const { remote, checkout, guard, failing } = await arrange(withSetup('echo broken; exit 3'));
  expect(await failing('open', '../up')).toMatchObject({ code: 'invalid-name' });
  expect(await failing('open', 'task')).toMatchObject({
    code: 'setup-failed',
    nextStep: expect.stringContaining('--no-setup'),
  });
  await rename(remote, `${remote}.away`);
  await git(checkout, 'remote', 'set-head', 'origin', 'main');
  expect((await failing('open', 'task')).nextStep).toContain('--base local');
  const ended = await guard('open', '--base', 'local', '--no-setup', '--no-sandbox', '--', 'true');
  expect(ended).toMatchObject({ isRemoved: false, holds: [{ kind: 'unverified' }] });
});

it("trips on a commit to another branch, and leaves the primary checkout's commits and hooks alone", async () => {
  const { checkout, guard, sh } = await arrange();
  await guard('install', '--protect', checkout);
  await writeFile(`${checkout}/.git/hooks/pre-commit`, '#!/bin/sh\necho own hook >&2', { mode: 0o755 });
  const { path } = await guard('open', 'ai');
  const commit = 'git commit -q --allow-empty -m x';
  expect(await sh(checkout, commit)).toMatchObject({ exitCode: 0, stderr: 'own hook' });

  await sh(path, 'git config --global core.hooksPath ~/hooks');
  const allowed = `echo a > a; git add a; ${commit}; git switch -qc ai-2; git rebase -q --force-rebase origin/main`;
  expect(await sh(path, allowed)).toMatchObject({ exitCode: 0, stderr: '' });
  for (const script of [
    `git switch -qc main origin/main; ${commit} --no-verify`,
    `git switch -q --detach; ${commit}`,
    'git switch -q main; git merge --no-ff --no-edit ai-2',
  ])
    expect(await sh(path, script)).toMatchObject({ failed: true, stderr: expect.stringContaining('carries its name') });
});

it('at exit removes a clean unnamed worktree, asks about others on a terminal, and leaves the rest to the sweep', async () => {
  const { remote, checkout, guard, failing, person } = await arrange();
  const unnamed = await guard('open', '--', 'true');
  expect([unnamed.isRemoved, existsSync(unnamed.path)]).toEqual([true, false]);
  expect(await guard('open', 'named', '--no-sandbox', '--', 'true')).toMatchObject({ isRemoved: false, holds: [] });

  const command = [process.execPath, person.bin, 'guard', 'open', 'work', '--', 'sh', '-c', 'test -t 0 && touch a'];
  const terminal = person.start(checkout, 'script', '-qec', command.map(shellQuote).join(' '), '/dev/null');
  let screen = '';
  terminal.stdout.on(
    'data',
    (text) => (screen += text).includes('[y/N]') && terminal.stdin.writable && terminal.stdin.end('y\n'),
  );
  await terminal;
  expect(screen).toMatch(/1 untracked file: a.*Remove it all the same\?.*Removed work/s);
  expect(existsSync(`${(await guard('restore', 'work')).path}/a`)).toBe(true);
  expect(await failing('remove', 'work')).toMatchObject({
    code: 'worktree-held',
    nextStep: expect.stringContaining('guard push work'),
  });

  await guard('hold', 'named', '--reason', 'Mine');
  const swept = async (...options) => {
    const { removed, kept } = await guard('sweep', ...options);
    return [
      ...removed.map(({ ticket }) => `${ticket} removed`),
      ...kept.map(({ ticket, holds }) => `${ticket} ${holds.map(({ kind }) => kind)}`),
    ];
  };
  expect(await swept('--older-than', '0s')).toEqual(['guard/named person', 'guard/work untracked-files']);
  await guard('release', 'named');
  expect(await swept()).toEqual(['guard/named ', 'guard/work ']);

  const agent = person.start(
    checkout,
    process.execPath,
    person.bin,
    'guard',
    'open',
    'work',
    '--',
    'sh',
    '-c',
    'mkdir -p .github/workflows; echo x > .github/workflows/ci.yml; git add -A; git commit -qm Work; echo begun; cat',
  );
  await new Promise((resolve) => agent.stdout.once('data', resolve));
  expect(await failing('open', 'work', '--', 'true')).toMatchObject({ code: 'worktree-in-use' });
  const [, fingerprint] = /--approve (\S+)`/.exec((await failing('push', 'work')).nextStep);
  const { commit } = await guard('push', 'work', '--approve', fingerprint);
  expect(await git(remote, 'rev-parse', 'guard/work')).toBe(commit);
  expect(await swept('--older-than', '0s')).toEqual(['guard/named removed', 'guard/work in-use']);
  agent.stdin.end();
  await agent;
  expect(await swept('--older-than', '0s')).toEqual(['guard/work removed']);
});

it("signs what it pushes as the person's checkout would, and leaves alone what is signed", async () => {
  const { remote, checkout, guard, failing, sh, person } = await arrange({ '.slipway.yml': 'signCommits: true' });
  const key = `${person.userHome}/key`;
  const { path } = await guard('open', 'signed');
  await sh(checkout, `git config gpg.format ssh; git config user.signingKey ${key}`);
  await sh(path, 'git commit -q --allow-empty -m One');
  expect(await failing('push', 'signed')).toMatchObject({
    code: 'signing-failed',
    message: expect.stringContaining(key),
  });

  await sh(
    checkout,
    `ssh-keygen -q -t ed25519 -N '' -f ${key}; echo "author@example.com $(cat ${key}.pub)" > ${key}.allowed`,
  );
  const { commit } = await guard('push', 'signed');
  expect(await git(path, 'rev-parse', 'HEAD')).toBe(commit);

  await sh(
    path,
    `GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git -c gpg.format=ssh commit -q --allow-empty -S${key} -m Two`,
  );
  const own = await git(path, 'rev-parse', 'HEAD');
  expect((await guard('push', 'signed')).commit).toBe(own);
  const verified = ['-c', `gpg.ssh.allowedSignersFile=${key}.allowed`, 'log', '--format=%G?', 'main..guard/signed'];
  expect(await git(remote, ...verified)).toBe('G\nG');
});

it("is offered with a project, turns a branch into a ticket, and shows beside tickets' worktrees", async () => {
  const slipway = await startSlipway({ slots: 1 });
  onTestFinished(() => slipway.stop().then(() => {}));
  const { remote, checkout, guard, sh } = await arrange(undefined, slipway);
  expect((await slipway.cli('project', 'add', checkout)).stderr).toContain(
    `slipway guard install --protect '${checkout}'`,
  );
  const { path } = await guard('open', 'task');
  await sh(path, 'git commit -q --allow-empty -m Start');
  await guard('push', 'task');
  await sh(path, 'echo begun > by-hand.txt; git add -A; git commit -qm Begin');

  const { key } = await guard('ticket', 'task', 'Finish it', '--command', 'cp by-hand.txt by-ticket.txt');
  const { branch, state } = await slipway.waitFor(key);
  expect([state, await git(remote, 'show', `${branch}:by-ticket.txt`)]).toEqual(['in_review', 'begun']);
  expect(await slipway.json('worktree', 'list')).toMatchObject([
    { ticket: key },
    { ticket: 'guard/task', path, holds: [] },
  ]);

  // A squash of the ticket accounts for the worktree's commits, and its own branch can still be pushed.
  await git(checkout, 'fetch');
  await git(checkout, 'merge', '--squash', `origin/${branch}`);
  await git(checkout, 'commit', '-m', 'Finish it');
  await git(checkout, 'push', 'origin', 'main', `:${branch}`);
  expect(await slipway.json('worktree', 'show', 'guard/task')).toMatchObject({ holds: [] });
  expect((await guard('push', 'task')).commit).toBe(await git(remote, 'rev-parse', 'guard/task'));
  expect((await slipway.json('sweep', '--older-than', '0s')).removed).toContainEqual(
    expect.objectContaining({ ticket: 'guard/task' }),
  );
});
