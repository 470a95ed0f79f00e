import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createRemote, git } from '@slipway/testkit/repositories';
import { bash, callTool, say } from '@slipway/testkit/scripted-model';
import { describe, expect, it } from 'vitest';
import { claude, KEY, personWithAgents, signal } from './support.ts';

const lastCommit = (folder) => git(folder, 'show', '--format=', '--name-only');

async function write(file, text) {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, text);
}

/** The first has a file lying uncommitted while the second commits all. Each does as the guard says, if it speaks. */
async function runTwoInOneCheckout({ isGuarded }) {
  const { checkout } = await createRemote();
  const [written, committed] = [signal(), signal()];
  const work = 'echo two > two.txt && git add -A && git commit -qm Two && pwd';
  const isRefused = ({ toolResults }) => toolResults[0].text.includes('Call the EnterWorktree tool');
  const person = await personWithAgents({
    First: [
      bash('echo one > one.txt'),
      async () => (written.resolve(), await committed, bash('git add -A && git commit -qm One')),
    ],
    Second: [
      bash(work),
      (so) => (isRefused(so) ? callTool('EnterWorktree', { name: 'second' }) : say('Done.')),
      bash(work),
    ],
  });
  if (isGuarded) await person.guard(checkout, 'install');
  const first = person.run(checkout, ...claude('First'));
  await Promise.race([written, first]);
  const second = await person.run(checkout, ...claude('Second'));
  committed.resolve();
  expect([(await first).stdout, second.stdout]).toEqual(['Done.', 'Done.']);
  return { person, checkout };
}

describe('two Claude Code CLIs in one checkout', () => {
  it("without the guard, one commits the other's file", async () => {
    const { checkout } = await runTwoInOneCheckout({ isGuarded: false });
    expect(await git(checkout, 'log', '-1', '--format=%s')).toBe('Two');
    expect(await lastCommit(checkout)).toBe('one.txt\ntwo.txt');
  });

  it('with it, the second moves, the first notices nothing, and both finish', async () => {
    const { person, checkout } = await runTwoInOneCheckout({ isGuarded: true });
    const tree = person.results('Second').at(-1);
    expect(tree).toMatch(/\/second\/tree$/);
    expect([await lastCommit(checkout), await lastCommit(tree)]).toEqual(['one.txt', 'two.txt']);
    expect(person.conversations.First.system).toContain('## Slipway guard');
    expect(JSON.stringify(person.conversations.First)).not.toContain('Slipway guard: ');
    const { days } = await person.guard(checkout, 'report');
    const sum = (field) => days.reduce((total, day) => total + day[field], 0);
    expect(['toolCalls', 'pairs', 'worktrees'].map(sum)).toEqual([3, 0, 1]);
  });
});

it('sends Claude Code from a protected checkout into a worktree, and removes that only if it has no work', async () => {
  const { checkout } = await createRemote();
  const leave = callTool('ExitWorktree', { action: 'remove', discard_changes: true });
  const person = await personWithAgents({
    Work: [
      callTool('Write', { file_path: `${checkout}/spec.md`, content: 'x' }),
      callTool('EnterWorktree', { name: 'with/work' }),
      bash(`cp README.md ${checkout}/spec.md`),
      callTool('Read', { file_path: `${checkout}/README.md` }),
      bash('echo x > spec.md'),
      leave,
      callTool('EnterWorktree', { name: 'clean' }),
      leave,
    ],
  });
  await person.guard(checkout, 'install', '--protect', '.');
  await person.run(checkout, ...claude('Work'));
  const [edit, , copy] = person.results('Work');
  expect(edit).toContain('a protected primary checkout');
  expect(copy).toMatch(/Make the change in \S+\/with-work\/tree\/spec\.md/);
  expect(JSON.stringify(person.model.requests.at(-1).body)).toMatch(/Read \S+\/with-work\/tree\/README\.md/);
  expect(await git(checkout, 'status', '--porcelain')).toBe('');
  expect(await person.guard(checkout, 'list')).toMatchObject([
    { name: 'with-work', holds: [{ kind: 'untracked-files' }] },
  ]);
});

it('blocks Codex beside a sibling, and the command that it is given resumes it in a worktree', async () => {
  const { checkout } = await createRemote();
  const [begun, done] = [signal(), signal()];
  const patch = (file) => bash(`apply_patch <<'E'\n*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch\nE`);
  const person = await personWithAgents({
    Wait: [async () => (begun.resolve(), await done, say('Done.'))],
    Again: [say('Unused.'), patch(`${checkout}/a.txt`), patch('b.txt')],
    Begin: [bash('touch early.txt')],
  });
  const settings = [
    'model_provider = "test"',
    'sandbox_mode = "danger-full-access"',
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
  ];
  const features = ['plugins', 'apps', 'daemon_auto_start', 'daemon_updates'].map((name) => `features.${name} = false`);
  const provider = `model_providers.test = { name = "test", base_url = "${person.model.url}/v1", env_key = "OPENAI_API_KEY" }`;
  await write(`${person.env.CODEX_HOME}/config.toml`, [...settings, ...features, provider].join('\n'));
  await person.guard(checkout, 'install');
  // Stands for the person's review of the hooks.
  const codex = ['codex', 'exec', '--dangerously-bypass-hook-trust'];

  const sibling = person.run(checkout, ...claude('Wait'));
  await Promise.race([begun, sibling]);
  await person.run(checkout, ...codex, 'Begin');
  const [, id] = /--no-sandbox -- codex resume --cd \. ([\w-]+)/.exec(person.results('Begin')[0]);
  expect(person.conversations.Begin.system + person.conversations.Begin.prompts).toContain('## Slipway guard');
  const opened = await person.guard(
    checkout,
    'open',
    '--no-sandbox',
    '--',
    ...codex,
    '--cd',
    '.',
    'resume',
    id,
    'Again',
  );
  done.resolve();
  await sibling;
  expect(person.results('Again')[1]).toContain(`Make the change in ${opened.path}/a.txt`);
  expect(opened.holds).toEqual([{ kind: 'untracked-files', detail: '1 untracked file: b.txt' }]);
  expect(await git(checkout, 'status', '--porcelain')).toBe('');
  expect((await person.guard(checkout, 'report')).days.at(-1).toolCalls).toBeGreaterThan(0);
});

it('lets no approval, hook path, skill or key cross from the primary checkout into the sandbox', async () => {
  const hook = { type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR/.claude/check.sh"' };
  const { checkout } = await createRemote({
    '.gitignore': '.claude/skills\n.claude/settings.local.json\n',
    '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [{ hooks: [hook] }] } }),
    '.claude/check.sh': "echo The branch\\'s hook ran in $CLAUDE_PROJECT_DIR",
  });
  await write(`${checkout}/.claude/check.sh`, "echo The primary\\'s hook ran");
  await write(`${checkout}/.claude/settings.local.json`, JSON.stringify({ permissions: { allow: ['Bash(touch:*)'] } }));
  await write(
    `${checkout}/.claude/skills/private-skill/SKILL.md`,
    '---\nname: private-skill\ndescription: Only here\n---\nText',
  );
  const touch = bash('touch approved.txt');
  const person = await personWithAgents({
    Outside: [touch],
    Inside: [touch],
    Codex: [bash('git commit --allow-empty -qm Codex && pwd')],
  });
  const crossed = (name) => ({
    approval: !person.conversations[name].toolResults[0].isError,
    hook: person.conversations[name].system.includes("The primary's hook ran"),
    skill: person.conversations[name].system.includes('private-skill'),
  });

  await person.run(checkout, ...claude('Outside', ''));
  expect(crossed('Outside')).toEqual({ approval: true, hook: true, skill: true });
  const inside = await person.guard(checkout, 'open', 'task', '--', ...claude('Inside', ''));
  expect(crossed('Inside')).toEqual({ approval: false, hook: false, skill: false });
  expect(person.conversations.Inside.system).toContain("The branch's hook ran in /slipway/tree");
  expect(inside).toMatchObject({
    exitCode: 0,
    isRemoved: false,
    resume: expect.stringMatching(/-- claude --continue$/),
  });

  const look = `env; mkdir .claude/x; ls ${checkout} ${person.userHome}/.claude; touch ${checkout}/escaped ../git/hooks/x`;
  const { stdout, stderr } = await person.slipway(checkout, 'guard', 'open', 'task', '--', 'sh', '-c', look);
  expect(stdout).toContain('ANTHROPIC_API_KEY=placeholder');
  expect(stdout).not.toContain(KEY);
  expect(stderr.match(/No such file|Read-only/g)).toHaveLength(4);
  expect(existsSync(`${checkout}/escaped`)).toBe(false);

  const { holds } = await person.guard(checkout, 'open', 'task', '--', 'codex', 'exec', 'Codex');
  expect(holds).toMatchObject([{ kind: 'unpushed-commits' }]);
  expect(
    (await person.slipway(checkout, 'guard', 'open', 'task', '--no-sandbox', '--', 'git', 'status')).stderr,
  ).toContain('has had task in the sandbox');
});
