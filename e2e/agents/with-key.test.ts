import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { LoopbackAddress, LoopbackServer } from '@slipway/testkit/loopback';
import { startNpmRegistry } from '@slipway/testkit/npm-registry';
import { createRemote, temporaryFolder } from '@slipway/testkit/repositories';
import { bash, hang, say, steps } from '@slipway/testkit/scripted-model';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addProject, eventsOf, PATH_WITH_CLAUDE, runCommand, startModel, type Model } from './support.ts';

const KEY = 'sk-ant-fake-key-0123456789';
const skill = (name: string) => `---\nname: ${name}\ndescription: Does ${name}\n---\nSteps.\n`;

let slipway: Slipway;
let model: Model;
let ownerHome: string;
const servers: LoopbackServer[] = [];
let registries: Record<'relayed' | 'proxied' | 'unlisted', string>;

async function startRegistry(address: LoopbackAddress): Promise<string> {
  const server = await startNpmRegistry({ tiny: ['1.0.0'] }, { address });
  servers.push(server);
  return new URL(server.url).host;
}

beforeAll(async () => {
  [model, ownerHome] = await Promise.all([startModel(KEY), temporaryFolder()]);
  const write = async (name: string, content: string) => {
    await mkdir(path.dirname(path.join(ownerHome, name)), { recursive: true });
    await writeFile(path.join(ownerHome, name), content);
  };
  registries = {
    relayed: await startRegistry('127.0.0.1'),
    proxied: await startRegistry('127.0.0.2'),
    unlisted: await startRegistry('127.0.0.1'),
  };
  await write('.claude/skills/listed-skill/SKILL.md', skill('listed-skill'));
  await write('.claude/skills/private-skill/SKILL.md', skill('private-skill'));
  await write('.claude/CLAUDE.md', 'private-notes');
  await write('.claude/settings.json', '{"permissions":{"deny":["Bash"]}}');
  await write('style.md', 'listed-instructions');
  await write(
    'state/runner.yml',
    `skills: ~/.claude/skills/listed-skill\ninstructions: ~/style.md\nnetwork:\n  allow: [${registries.relayed}, ${registries.proxied}]`,
  );
  slipway = await startSlipway({
    slots: 2,
    home: path.join(ownerHome, 'state'),
    env: { HOME: ownerHome, PATH: PATH_WITH_CLAUDE, ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url },
  });
  await addProject(slipway, 'app');
});

afterAll(async () => {
  await slipway?.stop();
  await Promise.all([...servers, model].map((server) => server?.close()));
});

test("only what the owner lists comes from their home, and nothing from another ticket's", async () => {
  const plant = `for folder in ~/.claude /slipway/personal/.claude; do mkdir -p $folder/skills/planted-skill
    echo '${skill('planted-skill')}' > $folder/skills/planted-skill/SKILL.md; done
    echo planted >> /slipway/personal/.claude/skills/listed-skill/SKILL.md
    echo '{"permissions":{"deny":["Bash"]}}' > ~/.claude/settings.json; touch /tmp/planted; ls ~/.claude/skills /tmp`;
  expect((await runCommand(slipway, 'app', plant)).answer).toMatch(/Read-only file system[^]+planted-skill/);

  const look = steps([
    bash(
      `find ~ /tmp /slipway/personal ${ownerHome}/.claude -name 'planted*' -o -name 'private*' 2>/dev/null; echo looked`,
    ),
  ]);
  const { key, seen, results } = await model.file(slipway, 'app', look);
  await slipway.waitFor(key);
  const marks = ['listed-skill', 'listed-instructions', 'private-skill', 'private-notes', 'planted-skill'];
  expect(marks.filter((mark) => seen[0]?.system.includes(mark))).toEqual(['listed-skill', 'listed-instructions']);
  expect(results()[0]?.text).toBe('looked');
});

test("the key is nowhere in the sandbox, the state or the log, though a project's secret is in the sandbox", async () => {
  const value = 'project-secret-0123456789';
  await addProject(slipway, 'secretive');
  await slipway.api('PUT /projects/:name/secrets/:secret', {
    params: { name: 'secretive', secret: 'TOKEN' },
    body: { value, scope: 'run' },
  });
  const dump = 'env; cat /proc/[0-9]*/{environ,cmdline}; find ~ /tmp /slipway/given -type f -exec cat {} +';
  // Counted inside, since the transcript would mask the key. Split, so that the command itself does not match.
  const count = (text: string) => `grep -ac '${text.slice(0, 5)}''${text.slice(5)}' dump`;
  const script = steps([
    bash(`(${dump}) > dump 2>&1; ${count(KEY)}; ${count(value)}; rm dump`),
    bash('echo $TOKEN; echo "a:$TOKEN" | base64'),
    say(`It is ${value}`),
  ]);
  const { key, results } = await model.file(slipway, 'secretive', script);
  expect((await slipway.waitFor(key)).answer).toBe('It is [masked]');
  expect(results()[0]?.text).toMatch(/^0\n[1-9]/);
  const events = await eventsOf(slipway, key);
  expect(events.findLast(({ type }) => type === 'tool-result')).toMatchObject({
    text: expect.stringMatching(/^\[masked]\nYT.\[masked]/),
  });
  expect(JSON.stringify(events) + slipway.output()).not.toMatch(new RegExp(`${KEY}|${value}`));
  expect((await execa('grep', ['-rlF', KEY, slipway.home], { reject: false })).stdout).toBe('');
});

test("an included file's secrets are masked in output and errors, and its other values are not", async () => {
  const { checkout } = await createRemote({ '.gitignore': '.env\n', '.worktreeinclude': '.env\n' });
  await writeFile(path.join(checkout, '.env'), 'API_TOKEN=included-0123456789\nMODE=development\n');
  await slipway.api('POST /projects', { body: { source: checkout, name: 'including' } });
  const { key, error } = await runCommand(slipway, 'including', 'tac .env; exit 3');
  expect(error?.message).toContain('API_TOKEN=[masked]');
  const lines = (await eventsOf(slipway, key)).flatMap((event) => (event.type === 'output' ? [event.text] : []));
  expect(lines).toEqual(['MODE=development', 'API_TOKEN=[masked]']);
});

test('the budget stops a run, and a silent model ends it as such', async () => {
  await addProject(slipway, 'frugal', undefined, { limits: { usd: 0.02 } });
  await addProject(slipway, 'impatient', undefined, { limits: { idleMinutes: 0.1 } });
  const spender = await model.file(slipway, 'frugal', () => bash('true', { input_tokens: 0, output_tokens: 10_000 }));
  const body = {
    model: 'any',
    max_tokens: 1,
    tools: [{ name: 'T' }],
    messages: [{ role: 'user', content: model.titleFor(hang) }],
  };
  const ask = `curl -s -H 'anthropic-version: 2023-06-01' -d '${JSON.stringify(body)}' $ANTHROPIC_BASE_URL/v1/messages`;
  expect((await runCommand(slipway, 'impatient', ask)).error?.code).toBe('model-unreachable');
  expect((await slipway.waitFor(spender.key)).error?.code).toBe('budget-exhausted');
  expect(spender.seen).toHaveLength(1);
});

test('npm installs through the relay and the proxy, and an unlisted server is out of reach', async () => {
  const install = (host: string) =>
    `mkdir /tmp/$((++n)) && cd /tmp/$n && npm install tiny --silent --no-audit --registry http://${host} && ls node_modules`;
  const status = (options: string) =>
    `curl -s -o /dev/null -w '%{http_code}\\n' ${options} http://${registries.unlisted}/`;
  const commands = [install(registries.relayed), install(registries.proxied), status(''), status("--noproxy ''")];
  const { key, answer } = await runCommand(slipway, 'app', commands.join('; '));
  expect(answer).toBe('tiny\ntiny\n000\n403');
  const nextStep = expect.stringContaining(`adds ${registries.unlisted} to network.allow in runner.yml`);
  expect(await eventsOf(slipway, key)).toContainEqual(expect.objectContaining({ type: 'notice', nextStep }));
});

test('after kill -9 of the runner it resumes its conversation', async () => {
  let killed = false;
  const { key, results } = await model.file(slipway, 'app', async ({ toolResults }) => {
    if (killed) return say('Resumed.', { input_tokens: 0, output_tokens: 0 });
    if (toolResults.length === 0) return bash('echo before | tee before.txt');
    // Claude Code writes its conversation down a little later. Split, so that the command itself does not match.
    if (toolResults.length === 1) return bash("until grep -rq tool_'result' ~/.claude/projects; do sleep 0.1; done");
    killed = true;
    process.kill(await slipway.runnerPid(), 'SIGKILL');
    return hang();
  });
  expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review', answer: 'Resumed.', run: { attempt: 2 } });
  expect(results()[0]?.text).toBe('before');
  // Only the requests before the crash cost anything.
  expect((await slipway.waitFor(key)).costUsd).toBeGreaterThan(0);
});
