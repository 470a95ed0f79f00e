import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { admit } from '../src/siblings/admit.ts';
import { lsofTable, procTable } from '../src/siblings/process-table.ts';
import { Sessions } from '../src/siblings/sessions.ts';
import { createMachine, shell, write } from './machine.ts';

const START = { hook_event_name: 'SessionStart' };

async function startProcess(argv0, cwd) {
  const child = spawn('cat', { argv0, cwd });
  onTestFinished(() => void child.kill());
  await once(child, 'spawn');
  return child;
}

describe.each([
  ['/proc', () => procTable],
  ['ps and lsof', lsofTable],
])('with real processes, by %s', (_, openTable) => {
  it('blocks the second agent in a checkout while the first lives, and nobody else', async () => {
    const { root, home, primary, hook } = await createMachine();
    write(`${primary}/nested/.git/HEAD`);
    write(`${primary}/süb dir/a`);
    write(`${root}/code/app-two/.git/HEAD`);
    await startProcess('vim', primary);
    await startProcess('claude', `${primary}/nested`);
    await startProcess('claude', `${root}/code/app-two`);
    const call = ({ pid }, fields) =>
      hook({ cwd: primary, session_id: `${pid}`, ...fields }, { parent: pid, table: openTable() });

    const alone = await startProcess('claude', primary);
    expect(call(alone, START).text).toBe('');
    await once((alone.kill('SIGKILL'), alone), 'exit');

    const withoutHooks = await startProcess('codex', `${primary}/süb dir`);
    const second = await startProcess('claude', primary);
    expect(call(second, START).text).toContain(`Codex (process ${withoutHooks.pid}) already works in ${primary}`);
    expect(call(second, shell('ls')).kind).toBe('deny');
    await once((withoutHooks.kill('SIGKILL'), withoutHooks), 'exit');
    expect(call(second, shell('ls')).kind).toBe('allow');
    expect(readdirSync(`${home}/guard/sessions`)).toEqual([`${second.pid}.json`]);
  });
});

/** Process ids above the kernel's largest, so that none is a real one. */
function fakeTable() {
  const processes = new Map();
  let next = 5_000_000;
  return {
    processes,
    add(command, cwd, { parent = 0, started = next } = {}) {
      processes.set(++next, { pid: next, parent, started, argv: command.split(' '), cwd });
      return next;
    },
    read: (pid) => processes.get(pid),
    cwdOf: (pid) => processes.get(pid)?.cwd,
    within: (folder, matches) => [...processes.values()].filter((one) => one.cwd.startsWith(folder) && matches(one)),
  };
}

async function createScene() {
  const machine = await createMachine();
  const table = fakeTable();
  const call = (parent, fields, options) =>
    machine.hook({ cwd: machine.primary, session_id: `${parent}`, ...fields }, { parent, table, ...options });
  return { ...machine, table, call };
}

describe('the marker', () => {
  it('lets through only the move, and goes only in a worktree that is ready', async () => {
    const { primary, table, call, addWorktree } = await createScene();
    const [first, second] = [table.add('claude', primary), table.add('claude', primary)];
    expect([call(first, START).text, call(second, START).text]).toEqual(['', expect.stringContaining('EnterWorktree')]);
    const kindOf = (tool_name, tool_input = {}, cwd = primary) => call(second, { tool_name, tool_input, cwd }).kind;
    expect(['Read', 'Agent', 'mcp__any__tool', 'ToolSearch'].map((tool) => kindOf(tool))).toEqual(
      Array(4).fill('deny'),
    );
    expect([kindOf('ToolSearch', { query: 'select:EnterWorktree' }), kindOf('EnterWorktree')]).toEqual([
      'allow',
      'allow',
    ]);

    const [ready, unready] = [addWorktree('ready'), addWorktree('unready', { isReady: false })];
    call(second, {
      hook_event_name: 'PostToolUse',
      tool_name: 'EnterWorktree',
      tool_response: { worktreePath: ready },
    });
    expect(kindOf('Bash', { command: `cd ${ready} && ls`, cwd: ready })).toBe('deny');
    table.processes.get(second).cwd = unready;
    expect(kindOf('Bash', { command: 'ls' }, unready)).toBe('deny');
    table.processes.get(second).cwd = ready;
    expect(kindOf('Bash', { command: 'ls' }, ready)).toBe('allow');

    table.processes.get(second).cwd = primary;
    expect(kindOf('Bash', { command: 'ls' })).toBe('deny');
    expect(call(first, shell('ls')).kind).toBe('allow');
  });

  it('tells Codex how to restart, and does not take the folder that a call asks for as a move', async () => {
    const { primary, table, call, addWorktree } = await createScene();
    table.add('claude', primary);
    const codex = table.add('/opt/bin/codex', primary, { parent: table.add('node /usr/bin/codex', primary) });
    const options = { agent: 'codex', cwd: primary };
    expect(call(codex, START, options).text).toContain(`--no-sandbox -- codex resume --cd . ${codex}`);
    expect(call(codex, { ...shell('ls'), cwd: addWorktree('task') }, options).kind).toBe('deny');
  });
});

it.each([
  [
    'its own launcher and helpers',
    ({ add }, here) => {
      const self = add('/home/a/.local/share/claude/versions/2.1.0', here, {
        parent: add('bash /home/a/bin/claude', here),
      });
      add('claude mcp serve', here);
      add('claude', here, { parent: self, started: 0 });
      return add('sh -c hook', here, { parent: self });
    },
  ],
  [
    'the agent that started it',
    ({ add }, here) => add('codex exec', here, { parent: add('bash', here, { parent: add('claude', here) }) }),
  ],
  [
    "its own terminal, under Codex's daemon",
    ({ add }, here) => {
      const daemon = add('codex app-server', here);
      add('codex', here, { parent: add('node /usr/bin/codex', here) });
      return daemon;
    },
  ],
  ['a Codex that works elsewhere', ({ add }, here) => (add('codex --cd /elsewhere', here), add('claude', here))],
  ['an editor with such a file open', ({ add }, here) => (add('vim claude', here), add('claude', here))],
])('is alone with %s', async (_, arrange) => {
  const { primary, table, call } = await createScene();
  expect(call(arrange(table, primary), START).text).toBe('');
});

it('is not blocked by an agent that has moved on, or by a process that reuses its id', async () => {
  const { primary, table, call, addWorktree } = await createScene();
  const [moved, dead] = [table.add('claude', primary), table.add('claude', primary)];
  call(moved, START);
  table.processes.get(moved).cwd = addWorktree('task');
  expect(call(dead, START).text).toBe('');
  Object.assign(table.processes.get(dead), { started: 1, argv: ['bash'] });
  expect(call(table.add('claude', primary), START).text).toBe('');
});

it('lets one of several that start together stay, in whatever order their steps fall', async () => {
  const { root, primary } = await createMachine();
  const checkout = { root: primary, kind: 'primary', primary };
  let round = 0;
  const agents = fc.array(fc.record({ started: fc.nat(2), isVisible: fc.boolean() }), { minLength: 2, maxLength: 4 });
  const property = fc.property(agents, fc.infiniteStream(fc.boolean()), (specs, interruptions) => {
    const table = fakeTable();
    const waiting = specs.map(({ started, isVisible }) => {
      const pid = table.add('codex', isVisible ? primary : root, { started });
      return { id: `${pid}`, agent: 'codex', pid, started, family: [pid], checkout, blockedBy: null };
    });
    const sessions = new Sessions(`${root}/${round++}`, table);
    const results = [];
    const admitNext = () => results.push(admit(sessions, waiting.pop()));
    for (const step of ['live', 'write']) {
      const real = sessions[step].bind(sessions);
      sessions[step] = (...args) => (waiting.length > 0 && interruptions.next().value && admitNext(), real(...args));
    }
    while (waiting.length > 0) admitNext();
    const staying = results.filter(({ blockedBy }) => !blockedBy).length;
    return specs.every(({ isVisible }) => isVisible) ? staying === 1 : staying <= 1;
  });
  fc.assert(property, { seed: 10, numRuns: 200 });
});
