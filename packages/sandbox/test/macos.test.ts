import { createServer } from 'node:http';
import { capture, outputOf, runProgram } from '@slipway/system/processes';
import { markedProcesses } from '@slipway/testkit/marked-processes';
import { expect, it, onTestFinished } from 'vitest';
import { openGuardedDoor } from '../src/macos/guarded-door.ts';
import { openMacSandboxes, startMacKeeper, wrapInSeatbelt } from '../src/macos/macos-sandboxes.ts';
import { seatbeltPolicy } from '../src/macos/seatbelt-policy.ts';
import type { Policy } from '../src/sandbox.ts';
import { bash, folderWith } from './test-machine.ts';

// Seatbelt itself runs only on a Mac. These check the profile that it is given, and all that surrounds it.

const T = '/Users/ann/state [1]/T-1';
const policy: Policy = {
  cwd: `${T}/tree`,
  network: 'keeper',
  hidden: ['/Users/ann/state [1]', '/srv/checkout'],
  mounts: [`${T}/tree`, `${T}/git`, `${T}/git/config`, '/Users/ann/state [1]/objects'].map((source, index) => ({
    source,
    target: source,
    writable: index < 2,
  })),
};
const toolchains = { shown: ['/Users/ann/.volta'], masked: ['/Users/ann/.volta/.npmrc'], links: new Map() };

/** The rules of the real library's profile. Of those that name a path, the last one decides. */
async function profileFor(network: Policy['network']) {
  const given = seatbeltPolicy({ ...policy, network }, { home: '/Users/ann', settingsFolder: '/settings', toolchains });
  const wrapped = wrapInSeatbelt(given, await folderWith());
  const words = (await runProgram(['sh', '-c', `printf '%s\\0' ${wrapped}`])).split('\0');
  const text = words[words.indexOf('/usr/bin/sandbox-exec') + 2] ?? '';
  const allows = (operation: string, file: string): boolean | undefined =>
    text
      .split(/\n(?=\()/)
      .filter((rule) => new RegExp(`^\\((allow|deny) ${operation}\\*[\\s)]`).test(rule))
      .findLast(
        (rule) =>
          rule.startsWith(`(allow ${operation}*)`) ||
          [...rule.matchAll(/\(subpath "([^"]+)"\)/g)].some(([, folder]) => `${file}/`.startsWith(`${folder}/`)),
      )
      ?.startsWith('(allow');
  return { text, allows };
}

it("lets a ticket read and write its own parts, and nobody's else", async () => {
  const { text, allows } = await profileFor('keeper');
  expect(text).toContain('(deny default');
  const readable = [
    `${T}/tree/a`,
    `${T}/git/config`,
    '/Users/ann/state [1]/objects/a',
    '/Users/ann/.volta/bin/node',
    '/usr/bin/git',
  ];
  const unreadable = [
    '/Users/ann/.ssh/id',
    '/Users/ann/state [1]/T-2/tree/a',
    '/Users/ann/.volta/.npmrc',
    '/srv/checkout/a',
    '/private/tmp/a',
  ];
  expect([...readable, ...unreadable].filter((file) => allows('file-read', file))).toEqual(readable);
  const writable = [`${T}/tree/a`, `${T}/tree/.gitmodules`, `${T}/git/index`];
  expect([...writable, ...readable.slice(1), ...unreadable].filter((file) => allows('file-write', file))).toEqual(
    writable,
  );
});

it("allows loopback and nothing further, and the runner's git no network at all", async () => {
  const outbound = async (network: Policy['network']) =>
    (await profileFor(network)).text.match(/\(allow network(\*|-outbound \(remote ip).*/g);
  expect(await outbound('keeper')).toEqual(['(allow network-outbound (remote ip "localhost:*"))']);
  expect(await outbound('none')).toBeNull();
});

it('opens its door only to those who have its token', async () => {
  const [door, other] = await Promise.all([openGuardedDoor(), openGuardedDoor()]);
  for (const opened of [door, other]) onTestFinished(() => opened.close());
  const seen: string[] = [];
  const server = createServer((request, response) => {
    seen.push(`${request.url} ${request.headers['proxy-authorization']}`);
    response.end('served');
  }).on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  door.main.on('connection', (socket) => server.emit('connection', socket));
  const curl = (...args: string[]) =>
    runProgram(['curl', '-qfsS', '--noproxy', args.includes('-x') ? '' : '*', ...args]);
  const { origin } = new URL(door.url);

  for (const tunnel of [[], ['-p']]) {
    expect(await curl(...tunnel, '-x', door.proxyUrl ?? '', 'http://registry.example/a')).toBe('served');
    await expect(curl(...tunnel, '-x', origin, 'http://registry.example/b')).rejects.toThrow('407');
  }
  expect(await curl(`${door.url}/mcp`)).toBe('served');
  for (const prefix of ['', new URL(other.url).pathname])
    await expect(curl(`${origin}${prefix}/mcp`)).rejects.toThrow('407');
  expect(seen).toEqual(['http://registry.example/a undefined', '/a undefined', '/mcp undefined']);
});

it("gives each keeper a port, sets variables inside, and ends a command's process group", async () => {
  const start = () => startMacKeeper(() => ({ wrapped: `bash --norc -c 'eval "$(cat <&3)"'`, env: {} }));
  const [keepers, cwd, marked] = [await Promise.all([start(), start()]), await folderWith(), markedProcesses()];
  const run = (index: number, script: string) =>
    keepers[index]!.sandbox({ ...policy, cwd }).run(bash(script), { A: "it's" });
  const said = await Promise.all(
    [0, 1].map(async (index) => outputOf(await capture(run(index, 'echo $PWD $A $PORT')), 'echo')),
  );
  expect(said[0]).toMatch(new RegExp(`^${cwd} it's \\d+$`));
  expect(said[1]).not.toBe(said[0]);

  run(0, `${marked.sleep} & ${marked.sleep}`);
  await expect.poll(marked.pids).toHaveLength(2);
  await Promise.all(keepers.map((keeper) => keeper.close()));
  expect(marked.pids()).toEqual([]);
});

it('says that it is untested and weaker', async () => {
  const { notes } = openMacSandboxes({
    folder: await folderWith(),
    env: { HOME: await folderWith() },
    mounts: [],
    privateHosts: [],
  });
  expect(notes[0]?.detail).toMatch(/untested, and weaker/);
});
