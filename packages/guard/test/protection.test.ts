import { rmSync, symlinkSync } from 'node:fs';
import { createRemote, git } from '@slipway/testkit/repositories';
import { describe, expect, it } from 'vitest';
import { protect, unprotect } from '../src/protection.ts';
import { createMachine, edit, shell, write } from './machine.ts';

const denial = (words) => ({ kind: 'deny', text: expect.stringContaining(words) });
const patch = (...lines) => ({
  tool_name: 'apply_patch',
  tool_input: { command: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') },
});

describe('a protected primary checkout', () => {
  it('takes no edit by any route, until it is unprotected', async () => {
    const { root, home, primary, hook } = await createMachine();
    symlinkSync(`${primary}/src`, `${root}/folder-link`);
    symlinkSync(`${primary}/missing.ts`, `${root}/file-link`);
    const calls = [
      edit(`${primary}/src/index.ts`),
      edit('src/index.ts'),
      edit('~/code/app/docs/specs/new/spec.md'),
      edit(`${primary}/.git/hooks/pre-commit`),
      edit(`${root}/folder-link/new/file.ts`),
      edit(`${root}/folder-link/../README.md`),
      edit(`${root}/file-link`),
      { tool_name: 'Write', tool_input: { file_path: `${primary}/new.ts` } },
      { tool_name: 'NotebookEdit', tool_input: { notebook_path: `${primary}/a.ipynb` } },
      patch('*** Add File: /tmp/other', '+x', '*** Update File: src/index.ts'),
      patch('*** Update File: /tmp/other', '*** Move to: src/moved.ts'),
      shell('echo x > src/index.ts'),
    ];
    const kinds = () => calls.map((call) => hook({ cwd: primary, ...call }).kind);
    await protect(home, primary);
    expect(kinds()).toEqual(calls.map(() => 'deny'));
    await unprotect(home, `${primary}/src`);
    expect(kinds()).toEqual(calls.map(() => 'allow'));
  });

  it('leaves reading, git and other folders alone', async () => {
    const { root, home, primary, hook } = await createMachine();
    await protect(home, primary);
    write(`${primary}/vendor/other/.git/HEAD`);
    symlinkSync(root, `${primary}/out`);
    const calls = [
      { tool_name: 'Read', tool_input: { file_path: `${primary}/src/index.ts` } },
      shell('git pull && git commit -m x && npm test > /dev/null; eval "$X"'),
      ...[`${primary}-two/a`, 'vendor/other/a', 'out/notes.md'].map(edit),
    ];
    expect(calls.map((call) => hook({ cwd: primary, ...call }).kind)).toEqual(calls.map(() => 'allow'));
  });

  it('names the right worktree, or the way to one', async () => {
    const { home, primary, hook, addWorktree } = await createMachine();
    await protect(home, primary);
    const call = { cwd: primary, ...edit('src/index.ts') };
    expect(hook(call)).toEqual(denial('EnterWorktree'));
    expect(hook({ ...call, session_id: 'c' }, { agent: 'codex' })).toEqual(denial('-- codex resume --cd . c'));
    const [one, two] = [addWorktree('one'), addWorktree('two')];
    expect(hook(call)).toEqual(denial(`${one}/src/index.ts (worktree one) or ${two}/src/index.ts`));
    expect(hook({ cwd: two, ...edit(`${primary}/src/index.ts`) })).toEqual(denial(`change in ${two}/src/index.ts.`));
  });

  it('covers its submodules, and tells a git worktree from it', async () => {
    const { home, hook } = await createMachine();
    const { checkout, remote } = await createRemote();
    const linked = `${checkout}/.claude/worktrees/a`;
    await git(checkout, '-c', 'protocol.file.allow=always', 'submodule', 'add', remote, 'library');
    await git(checkout, 'worktree', 'add', linked);
    const fromLinked = { cwd: linked, session_id: 'linked', ...shell(`git -C ${checkout} add -A`) };
    expect(hook(fromLinked).kind).toBe('allow');
    await protect(home, checkout);
    expect(hook(fromLinked).kind).toBe('deny');
    expect(hook({ cwd: checkout, ...edit('library/README.md') }).kind).toBe('deny');
    expect(hook({ cwd: checkout, ...edit(`${linked}/README.md`) }).kind).toBe('allow');
  });

  it('denies on any error, which elsewhere only fails the hook', async () => {
    const { root, home, primary, hook } = await createMachine();
    symlinkSync('loop', `${primary}/loop`);
    const faults = [
      () => hook({ cwd: primary, ...edit('loop/a') }),
      () => hook({ cwd: primary, tool_name: 'Edit', tool_input: null }),
      () => hook('{"hook_event_name": "PreTool', { cwd: primary }),
    ];
    for (const fault of faults) expect(fault).toThrow();
    await protect(home, primary);
    for (const fault of faults) expect(fault()).toEqual(denial('could not be checked'));
    expect(hook({ cwd: primary, ...shell('echo "x') })).toEqual(denial('not valid Bash'));

    rmSync(`${home}/guard/sessions`, { recursive: true });
    write(`${home}/guard/sessions`);
    expect(hook({ cwd: root, ...edit(`${primary}/a`) }).kind).toBe('deny');
  });
});

describe('an agent in a worktree', () => {
  it('edits there but not in the primary checkout, and is warned of reading the wrong copy', async () => {
    const { primary, hook, addWorktree } = await createMachine();
    const cwd = addWorktree('task');
    const read = (file_path) => hook({ cwd, tool_name: 'Read', tool_input: { file_path } });
    expect([hook({ cwd, ...edit('src/index.ts') }).kind, read('src/index.ts').kind]).toEqual(['allow', 'allow']);
    expect(hook({ cwd, ...edit(`${primary}/src/new.ts`) })).toEqual(denial(`${cwd}/src/new.ts`));
    expect(read(`${primary}/src/index.ts`)).toEqual({
      kind: 'warn',
      text: expect.stringContaining(`Read ${cwd}/src/index.ts`),
    });
  });

  it('runs nothing once its shell is in the primary checkout, except to come back', async () => {
    const { primary, hook, addWorktree } = await createMachine();
    const cwd = addWorktree('task');
    hook({ cwd, hook_event_name: 'SessionStart' });
    expect(hook({ cwd: primary, ...shell('npm test') })).toEqual(denial('would run in the primary'));
    expect(hook({ cwd: primary, ...shell(`cd ${cwd} && npm test`) }).kind).toBe('allow');
  });

  it('commits only on a branch that carries its name', async () => {
    const { hook, addWorktree } = await createMachine();
    const cwd = addWorktree('ai');
    const commitOn = (branch, command = 'git commit --no-verify -m x') => {
      write(`${cwd}/../git/HEAD`, `ref: refs/heads/${branch}\n`);
      return hook({ cwd, ...shell(command) }).kind;
    };
    expect(['guard/ai', 'ai-2', 'main', 'aim'].map((branch) => commitOn(branch))).toEqual([
      'allow',
      'allow',
      'deny',
      'deny',
    ]);
    expect(commitOn('main', 'git switch guard/ai && git commit -m x')).toBe('allow');
  });
});
