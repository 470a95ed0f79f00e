import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, it } from 'vitest';
import { install, readStatus, uninstall } from '../src/install/install.ts';
import { write } from './machine.ts';

const OWN_HOOK = { matcher: 'Bash', hooks: [{ type: 'command', command: 'my-check' }] };

async function createHome(files = {}) {
  const [home, state] = [await temporaryFolder(), await temporaryFolder()];
  for (const [name, text] of Object.entries(files)) write(`${home}/${name}`, text);
  const launcher = { home: state, node: '/usr/bin/node', script: "/opt/it's here/slipway.js" };
  const env = { HOME: home };
  const contents = (name) =>
    statSync(`${home}/${name}`).isFile() ? readFileSync(`${home}/${name}`, 'latin1') : 'folder';
  return {
    home,
    state,
    install: (changes) => install({ ...launcher, ...changes }, env),
    uninstall: () => uninstall(state, env),
    warnings: async () => (await readStatus(launcher, env)).flatMap(({ warnings }) => warnings).join('\n'),
    snapshot: () => Object.fromEntries(readdirSync(home, { recursive: true }).map((name) => [name, contents(name)])),
    settings: () => JSON.parse(readFileSync(`${home}/.claude/settings.json`, 'utf8')),
  };
}

it.each([
  ['nothing', {}],
  ['empty files', { '.claude/settings.json': '', '.codex/AGENTS.md': '', '.codex/hooks.json': '{"hooks": {}}' }],
  [
    'hooks of its own',
    { '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [OWN_HOOK], Stop: [] }, model: 'opus' }) },
  ],
  [
    'files from Windows',
    { '.claude/settings.json': '\ufeff{\r\n\t"env": {"A": "é"}\r\n}', '.codex/AGENTS.md': '\ufeffBe brief.\r\nOr not' },
  ],
  ['an override for Codex', { '.codex/AGENTS.override.md': 'Mine\n', '.claude/rules/mine.md': 'Mine' }],
])('can be repeated and undone to the byte, in a home with %s', async (_, files) => {
  const home = await createHome(files);
  const before = home.snapshot();
  await home.install({ node: '/old/node' });
  expect(await home.warnings()).toContain('install` again');
  await home.install();
  const installed = home.snapshot();
  await home.install();
  expect(home.snapshot()).toEqual(installed);
  expect(JSON.stringify(installed)).not.toContain('/old/node');
  expect(installed['.claude/settings.json'].match(/guard hook/g)).toHaveLength(5);
  expect(installed['.codex/hooks.json'].match(/guard hook/g)).toHaveLength(3);
  expect(installed['.codex/AGENTS.override.md'] ?? installed['.codex/AGENTS.md']).toContain('## Slipway guard');
  await home.uninstall();
  expect(home.snapshot()).toEqual(before);
});

it.each([true, false])('keeps settings from before and since (with the originals: %s)', async (hasOriginals) => {
  const home = await createHome({ '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [OWN_HOOK] } }) });
  await home.install();
  expect(home.settings().hooks.PreToolUse).toEqual([OWN_HOOK, expect.objectContaining({ matcher: '*' })]);
  write(`${home.home}/.claude/settings.json`, JSON.stringify({ ...home.settings(), model: 'opus' }));
  write(`${home.home}/.codex/AGENTS.md`, `${home.snapshot()['.codex/AGENTS.md']}Added later\n`);
  if (!hasOriginals) rmSync(`${home.state}/guard`, { recursive: true });
  await home.uninstall();
  expect(home.settings()).toEqual({ hooks: { PreToolUse: [OWN_HOOK] }, model: 'opus' });
  expect(home.snapshot()['.codex/AGENTS.md']).toBe('Added later\n');
});

it('writes through a link, and keeps the mode', async () => {
  const home = await createHome({ 'dotfiles/settings.json': '{}', '.claude/CLAUDE.md': '' });
  symlinkSync('../dotfiles/settings.json', `${home.home}/.claude/settings.json`);
  chmodSync(`${home.home}/dotfiles/settings.json`, 0o640);
  await home.install();
  expect(home.snapshot()['dotfiles/settings.json']).toContain('guard hook');
  expect(lstatSync(`${home.home}/.claude/settings.json`).isSymbolicLink()).toBe(true);
  expect(statSync(`${home.home}/dotfiles/settings.json`).mode & 0o777).toBe(0o640);
});

it.each(['{"a": 1,}', '[]', '{"hooks": {"Stop": "x"}}', Buffer.from('\ufeff{}', 'utf16le')])(
  'changes nothing if a file holds %s',
  async (text) => {
    const home = await createHome({ '.codex/hooks.json': text });
    const before = home.snapshot();
    await expect(home.install()).rejects.toThrow(/hooks\.json cannot be read.*nothing was changed/);
    expect(home.snapshot()).toEqual(before);
  },
);

it("leaves worktrees to the person's own hook, and says what keeps the guard from working", async () => {
  const own = { disableAllHooks: true, hooks: { WorktreeCreate: [OWN_HOOK] } };
  const home = await createHome({ '.claude/settings.json': JSON.stringify(own) });
  await home.install();
  expect(home.settings().hooks.WorktreeCreate).toEqual([OWN_HOOK]);
  expect(await home.warnings()).toMatch(/disableAllHooks.*\n.*own WorktreeCreate.*\n.*until you trust them/);
});
