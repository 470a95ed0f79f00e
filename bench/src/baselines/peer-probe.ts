// Runs vibe-kanban, inside a network namespace that has only loopback. For each line on standard input it starts
// that many tasks at once, and prints the milliseconds until the last one's agent ran its first instruction.
import { spawn } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const [program = '', checkout] = process.argv.slice(2);
const PORT = '4871';
const settings = path.join(homedir(), '.local/share/vibe-kanban');
const agent = path.join(homedir(), 'agent');
const clocks = path.join(homedir(), 'clocks');

await mkdir(settings, { recursive: true });
await writeFile(agent, `#!/bin/bash\necho $EPOCHREALTIME >> ${clocks}\ncat >/dev/null\nsleep 2\n`, { mode: 0o755 });
// Or it would download and run an agent of its own choice.
const executors = { CLAUDE_CODE: { DEFAULT: { CLAUDE_CODE: { base_command_override: agent } } } };
await writeFile(path.join(settings, 'profiles.json'), JSON.stringify({ executors }));
const peer = spawn(program, { env: { ...process.env, PORT }, stdio: 'ignore' });

async function call<Data>(method: string, route: string, body?: object): Promise<Data> {
  const request = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const text = await (await fetch(`http://127.0.0.1:${PORT}/api${route}`, request)).text();
  if (!text.startsWith('{"success":true')) throw new Error(`${method} ${route}: ${text}`);
  return (JSON.parse(text) as { data: Data }).data;
}

async function until<Value>(read: () => Promise<Value | undefined>): Promise<Value> {
  for (let tries = 0; tries < 60; tries++) {
    await sleep(1000);
    const value = await read();
    if (value !== undefined) return value;
  }
  throw new Error('vibe-kanban did not get there in a minute.');
}

const { config } = await until(() => call<{ config: object }>('GET', '/info').catch(() => undefined));
await call('PUT', '/config', { ...config, analytics_enabled: false });
const project = await call<{ id: string }>('POST', '/projects', {
  name: 'web',
  git_repo_path: checkout,
  use_existing_repo: true,
});

for await (const line of createInterface({ input: process.stdin })) {
  const task = { project_id: project.id, title: 'Measure a start', description: '' };
  await writeFile(clocks, '');
  const sentAt = performance.timeOrigin + performance.now();
  await Promise.all(Array.from({ length: Number(line) }, () => call('POST', '/tasks/create-and-start', task)));
  const started = await until(async () => {
    const times = (await readFile(clocks, 'utf8')).split('\n').filter(Boolean).map(Number);
    return times.length === Number(line) ? Math.max(...times) : undefined;
  });
  await sleep(2000);
  console.log(started * 1000 - sentAt);
}
peer.kill();
