import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { describeAsEachUser } from '@slipway/testkit/each-user';
import { expect, it } from 'vitest';
import { addFiles, folderWith, listReadable, openTestMachine, outside, SYSTEM_PATH } from './test-machine.ts';

const says = (file: string): string => `#!/bin/sh\ncat ${file}`;

async function ticketAt(home: string, folders: string[], { hidden = [] as string[], mounts = [] as string[] } = {}) {
  const PATH = [...folders.map((folder) => path.resolve(home, folder)), SYSTEM_PATH].join(':');
  const machine = await openTestMachine({ env: { HOME: home, PATH }, hidden, mounts });
  const ticket = await machine.startTicket();
  // These homes are under /tmp, where no real one is, so the sandbox keeps an empty /tmp for links to be made in.
  const policy = { ...ticket.policy, mounts: ticket.policy.mounts.filter(({ target }) => target !== '/tmp') };
  return { ...machine, ...ticket, policy, run: (script: string) => ticket.run(script, policy) };
}

async function expectUnseen(ticket: { run(script: string): Promise<string> }, home: string, names: string[]) {
  const files = names.map((name) => path.join(home, name));
  expect((await outside(listReadable(files))).split('\n')).toEqual(files);
  expect(await ticket.run(listReadable(files))).toBe('');
}

it("builds with the host's cargo, which finds the host's settings", async () => {
  const CARGO_HOME = await folderWith({
    'config.toml': '[registries.team]\nindex = "https://cargo.example.com/index"',
  });
  const ticket = await (await openTestMachine({ env: { ...process.env, CARGO_HOME } })).startTicket();
  expect(await ticket.run('cargo init -q --vcs none --name trial . && cargo run -q --offline')).toBe('Hello, world!');
  await expect(
    ticket.run(`echo 'a = { version = "1", registry = "team" }' >> Cargo.toml; cargo build --offline`),
  ).rejects.toThrow(/no matching package/);
});

describeAsEachUser(() => {
  it('runs a real Node from a manager in the home, without its credentials or its neighbours', async () => {
    const prefix = '.nvm/versions/node/v20';
    const home = await folderWith({
      '.nvm/.git/HEAD': 'main',
      [`${prefix}/lib/node_modules/tool/cli.js`]: '#!/usr/bin/env node\nconsole.log(process.execPath)',
      [`${prefix}/bin/tool`]: '-> ../lib/node_modules/tool/cli.js',
      [`${prefix}/etc/npmrc`]: '//registry.example.com/:_authToken=token',
      '.npmrc': '_authToken=token',
    });
    const node = path.join(home, prefix, 'bin/node');
    copyFileSync(process.execPath, node);
    const ticket = await ticketAt(home, [`${prefix}/bin`]);
    expect(await ticket.run(`tool; test ! -w ${node}`)).toBe(node);
    await expectUnseen(ticket, home, [`${prefix}/etc/npmrc`, '.npmrc', '.nvm/.git/HEAD']);
  });

  it('runs programs laid out as fnm, mise, asdf, volta, rustup, pipx and installers do', async () => {
    const fnm = '.local/share/fnm/node-versions/v20/installation';
    const home = await folderWith({
      [`${fnm}/bin/by-fnm`]: says(`~/${fnm}/lib/name`),
      [`${fnm}/lib/name`]: 'fnm ',
      '.local/state/fnm_multishells/12': `-> ~/${fnm}`,
      '.local/bin/mise':
        '#!/bin/sh\ncat "$MISE_DATA_DIR/installs/node/$(grep -o "[0-9]*" "$MISE_GLOBAL_CONFIG_FILE")/name"',
      '.local/share/mise/shims/by-mise': '-> ~/.local/bin/mise',
      '.local/share/mise/installs/node/22/name': 'mise ',
      '.local/share/mise/installs/node/22/etc/npmrc': 'token',
      '.config/mise/config.toml': '[tools]\nnode = "22"\n[env]\nTOKEN = "123"',
      '.asdf/shims/by-asdf': says('"$ASDF_DATA_DIR/installs/$(tr " " / < ../.tool-versions)/name"'),
      '.asdf/installs/nodejs/20/name': 'asdf ',
      '.tool-versions': 'nodejs 20',
      '.volta/bin/volta-shim': says('"$VOLTA_HOME/tools/image/node/20/name"'),
      '.volta/bin/by-volta': '-> volta-shim',
      '.volta/tools/image/node/20/name': 'volta ',
      '.cargo/bin/by-rustup': says('"$RUSTUP_HOME/toolchains/stable/name"'),
      '.cargo/credentials.toml': 'token',
      '.rustup/toolchains/stable/name': 'rustup ',
      '.local/bin/by-pipx': '-> ~/.local/pipx/venvs/tool/bin/tool',
      '.local/pipx/venvs/tool/bin/tool': '#!/bin/sh\nexec ~/.local/pipx/venvs/tool/bin/python',
      '.local/pipx/venvs/tool/bin/python': '-> ~/.local/share/uv/python/3/bin/python',
      '.local/pipx/venvs/tool/lib/site': '',
      '.local/share/uv/python/3': '-> 3.12',
      '.local/share/uv/python/3.12/bin/python': says('~/.local/share/uv/python/3.12/lib/name'),
      '.local/share/uv/python/3.12/lib/name': 'pipx ',
      '.local/bin/claude': '-> ~/.local/share/claude/versions/2',
      '.local/share/claude/versions/2': '#!/bin/sh\necho claude',
      '.local/lib/private': 'text',
      '.local/share/keyrings/login': 'token',
      '.local/bin/loop': '-> loop',
    });
    const folders = ['.local/state/fnm_multishells/12/bin', '.local/share/mise/shims', '.asdf/shims', '.volta/bin'];
    const ticket = await ticketAt(home, [...folders, '.cargo/bin', '.local/bin', '.tool-versions', 'missing']);
    expect(await ticket.run('by-fnm; by-mise; by-asdf; by-volta; by-rustup; by-pipx; claude')).toBe(
      'fnm mise asdf volta rustup pipx claude',
    );
    await expectUnseen(ticket, home, [
      ...['.cargo/credentials.toml', '.local/share/mise/installs/node/22/etc/npmrc', '.config/mise/config.toml'],
      ...['.local/lib/private', '.local/share/keyrings/login'],
    ]);
  });

  it('shows no home, checkout or neighbour for being on the PATH, and what the owner mounts', async () => {
    const home = await folderWith({
      'notes.txt': 'text',
      'code/bin/helper': '#!/bin/sh\necho helper',
      'code/lib/text': 'text',
      'code/loose': '#!/bin/sh\necho loose',
      'code/primary/bin/run': '#!/bin/sh',
      'code/primary/node_modules/.bin/run': '#!/bin/sh',
      'code/neighbour/.git/config': 'text',
      'code/neighbour/bin/own': '#!/bin/sh\necho own',
      'code/neighbour/lib/source': 'text',
      'code/bin/key': '-> ~/notes.txt',
      'data/set': 'mounted',
      'data/state/token': 'text',
    });
    const folders = ['.', '..', 'code', 'code/bin', 'code/neighbour', 'code/neighbour/bin', 'code/primary/bin'];
    const ticket = await ticketAt(home, [...folders, 'code/primary/node_modules/.bin'], {
      hidden: [path.join(home, 'code/primary'), path.join(home, 'data/state')],
      mounts: [path.join(home, 'data')],
    });
    expect(await ticket.run(`helper; loose; own; cat ${home}/data/set`)).toBe('helper\nloose\nown\nmounted');
    await expectUnseen(ticket, home, [
      ...['notes.txt', 'code/bin/key', 'code/lib/text', 'code/primary/bin/run', 'code/primary/node_modules/.bin/run'],
      ...['code/neighbour/.git/config', 'code/neighbour/lib/source', 'data/state/token'],
    ]);
  });

  it('notices a toolchain that is installed while a sandbox waits', async () => {
    const home = await folderWith();
    mkdirSync(path.join(home, '.local/bin'), { recursive: true });
    const ticket = await ticketAt(home, ['.local/bin']);
    const [standby, versions] = [ticket.keeper.sandbox(ticket.policy), ticket.sandboxes.toolchainVersions()];
    await standby.built;
    addFiles(home, { 'sdk/bin/go': says('~/sdk/lib/name'), 'sdk/lib/name': 'go', '.local/bin/go': '-> ~/sdk/bin/go' });
    expect(standby.isCurrent()).toBe(false);
    expect(ticket.sandboxes.toolchainVersions()).not.toBe(versions);
    expect(await ticket.run('go')).toBe('go');
  });

  it('compiles C, makes a virtual environment and renders a page', async () => {
    const ticket = await (await openTestMachine()).startTicket();
    const chromium = existsSync('/usr/bin/chromium') ? 'chromium' : 'chromium-browser';
    const quiet = '--disable-gpu --no-first-run --disable-background-networking --disable-component-update';
    const outputs = await Promise.all([
      ticket.run(`printf '#include <stdio.h>\nint main() { puts("C"); }' | cc -x c -o trial - && ./trial`),
      ticket.run('python3 -m venv --without-pip .venv && .venv/bin/python -c "import ssl, sys; print(sys.prefix)"'),
      ticket.run(
        `${chromium} --headless --no-sandbox ${quiet} --dump-dom 'data:text/html,<script>document.write(6*7)</script>'`,
      ),
    ]);
    expect(outputs).toEqual(['C', '/slipway/tree/.venv', expect.stringContaining('<body>42')]);
  });

  it("has npm take the machine's registries, below the project's own", async () => {
    const home = await folderWith({
      '.npmrc':
        'registry=https://me:token@npm.example.com/\n@team:registry=https://team.example.com/\n@own:registry=https://a.example.com/',
    });
    const ticket = await ticketAt(home, []);
    const script =
      'echo {} > package.json; echo @own:registry=https://b.example.com/ > .npmrc; npm config get registry @team:registry @own:registry';
    expect((await ticket.run(script)).split('\n')).toEqual([
      'registry=https://npm.example.com/',
      '@team:registry=https://team.example.com/',
      '@own:registry=https://b.example.com/',
    ]);
  });
});
