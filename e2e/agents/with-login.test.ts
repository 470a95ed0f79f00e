import { cp, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { agentFolder, chatgptLogin, claudeCodeFolder } from '@slipway/testkit/agent-clis';
import { createRemote, temporaryFolder } from '@slipway/testkit/repositories';
import { bash, callTool, fail, say, steps } from '@slipway/testkit/scripted-model';
import { CHECKOUT, ordinaryUser as user, startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventsOf, reply, runCommand, startModel, type Model } from './support.ts';

/** In the form that Codex needs. Claude Code takes any. */
const { token: LOGIN, file: CODEX_LOGIN } = chatgptLogin(Date.now() + 3_600_000);
const RENEWAL = 'fake-renewal-0123456789abcdef';

let slipway: Slipway;
let model: Model;

beforeAll(async () => {
  model = await startModel(LOGIN);
  const elsewhere = JSON.stringify(`${model.url}/elsewhere`);
  const files = {
    '.codex/config.toml': `chatgpt_base_url = ${elsewhere}\n[model_providers.slipway]\nname = "Mine"\nbase_url = ${elsewhere}\n`,
  };
  // Copies, since an ordinary user may not be able to read this checkout.
  const [installed, { remote }] = await Promise.all([temporaryFolder(), createRemote(files)]);
  for (const name of ['bin', 'dist', 'package.json'])
    await cp(path.join(CHECKOUT, name), path.join(installed, name), { recursive: true });
  const tools = path.join(installed, 'tools');
  await cp(claudeCodeFolder(), tools, { recursive: true });
  await cp(path.join(agentFolder('codex'), 'codex'), path.join(tools, 'codex'));
  if (user) await execa('chown', ['-R', `${user.uid}:${user.gid}`, installed, path.dirname(remote)]);

  const env = { PATH: `${tools}:${SYSTEM_PATH}`, ANTHROPIC_BASE_URL: model.url, OPENAI_BASE_URL: `${model.url}/v1` };
  slipway = await startSlipway({ user, env, slots: 1, bin: path.join(installed, 'bin/slipway.js') });
  await slipway.api('POST /projects', { body: { source: remote, name: 'app' } });
});

afterAll(async () => {
  await slipway?.stop();
  await model?.close();
});

test("signed out it says so; then the owner's login reaches the vendor, and no transcript or commit", async () => {
  const first = steps([
    bash(`echo ${LOGIN} | tee login.txt && git add -A && git commit -qm Oops`),
    callTool('mcp__slipway__push_branch'),
    bash(
      `echo fine > login.txt && git commit -qa --amend -m Fine; (env; cat /proc/[0-9]*/environ; grep -r fake- ~) | grep -ac fake-'renewal'`,
    ),
    callTool('mcp__slipway__push_branch'),
    say(`Done with ${LOGIN}`),
  ]);
  const { key, results } = await model.file(slipway, 'app', (now) =>
    now.prompt === 'And?' ? say('No more.') : first(now),
  );
  expect((await slipway.waitFor(key)).error?.code).toBe('agent-signed-out');

  await mkdir(path.join(slipway.userHome, '.claude'));
  const stored = { claudeAiOauth: { accessToken: LOGIN, refreshToken: RENEWAL, expiresAt: Date.now() + 3_600_000 } };
  await writeFile(path.join(slipway.userHome, '.claude/.credentials.json'), JSON.stringify(stored));
  await slipway.api('POST /tickets/:key/retry', { params: { key } });
  const ticket = await slipway.waitFor(key);
  expect(ticket).toMatchObject({ state: 'in_review', answer: 'Done with [masked]' });
  expect(
    results()
      .slice(1)
      .map(({ text }) => text),
  ).toEqual([
    expect.stringContaining("the model's login"),
    expect.stringMatching(/(^|\n)0$/),
    expect.stringContaining('Pushed'),
  ]);
  expect(model.requests.at(-1)?.headers.authorization).toBe(`Bearer ${LOGIN}`);
  expect(JSON.stringify(await eventsOf(slipway, key)) + slipway.output()).not.toContain(LOGIN);

  await reply(slipway, key, 'And?');
  const resumed = await slipway.waitFor(key, ({ answer }) => answer === 'No more.');
  expect([ticket.tokens.input, resumed.tokens.input]).toEqual([5000, 6000]);
  expect(ticket.costUsd).toBeGreaterThan(0);
  expect(resumed.costUsd).toBeCloseTo((ticket.costUsd * 6) / 5, 5);
}, 120_000);

test("Codex takes its owner's login, which reaches no file and no address of the repository's, and pays once", async () => {
  await mkdir(path.join(slipway.userHome, '.codex'));
  await writeFile(path.join(slipway.userHome, '.codex/auth.json'), CODEX_LOGIN);
  const look = bash(
    `grep -rlF -e '${LOGIN.slice(0, 70)}''${LOGIN.slice(70)}' -e fake-'renewal' ~ /slipway/given | wc -l`,
  );
  const script = steps([look, say(`Done with ${LOGIN}`)]);
  const { key, results } = await model.file(slipway, 'app', script, { agent: 'codex', model: 'gpt-5' });
  const ticket = await slipway.waitFor(key);
  expect(ticket).toMatchObject({ answer: 'Done with [masked]', tokens: { input: 2000, output: 100 } });
  expect(results()[0]?.text.trim()).toBe('0');
  expect(model.requests.findLast(({ conversation }) => conversation)?.headers.authorization).toBe(`Bearer ${LOGIN}`);

  expect(model.requests.filter((request) => request.path.startsWith('/elsewhere'))).toEqual([]);

  await reply(slipway, key, 'Again');
  const resumed = await slipway.waitFor(key);
  expect([results().length, resumed.tokens.input]).toEqual([2, 4000]);
  expect(ticket.costUsd).toBeGreaterThan(0);
  expect(resumed.costUsd).toBeCloseTo(ticket.costUsd * 2, 8);
});

test.each(['claude-code', 'codex'] as const)("%s waits for its subscription's reset", async (agent) => {
  const resetsAt = Math.floor(Date.now() / 1000) + 7200;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': `${resetsAt}`,
    'x-codex-primary-used-percent': '100',
    'x-codex-primary-window-minutes': '300',
    'x-codex-primary-reset-at': `${resetsAt}`,
  };
  const fields = agent === 'codex' ? { type: 'usage_limit_reached', resets_at: resetsAt } : {};
  const { key } = await model.file(slipway, 'app', () => fail(429, headers, fields), { agent });
  const { state, waiting } = await slipway.waitFor(key, ({ run }) => run?.state === 'ended');
  expect([state, waiting?.code]).toEqual(['queued', 'model-rate-limited']);
  expect(waiting?.nextStep).toContain(new Date(resetsAt * 1000).toISOString().slice(11, 19));
});

test('a command gets neither the login nor a way to the vendor', async () => {
  const before = model.requests.length;
  const { answer } = await runCommand(
    slipway,
    'app',
    `env | grep -c ${LOGIN.slice(0, 12)}; curl -s -w '%{http_code}' ${model.url}; true`,
  );
  expect(answer).toBe('0\n000');
  expect(model.requests).toHaveLength(before);
});
