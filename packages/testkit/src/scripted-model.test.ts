import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { claudeCodeFolder } from './agent-clis.ts';
import { createRemote, git, gitEnv, temporaryFolder } from './repositories.ts';
import { bash, fail, hang, say, startScriptedModel, steps } from './scripted-model.ts';

const apiKey = 'fake-model-key';

async function start(script) {
  const model = await startScriptedModel({ apiKey, script });
  onTestFinished(model.close);
  return model;
}

test('the real Claude Code follows the steps, and starts them again at the next prompt', async () => {
  const { checkout } = await createRemote({ 'CLAUDE.md': 'Prefer short names.\n' });
  const model = await start(
    steps([
      ({ prompt }) => bash(`git commit --allow-empty --quiet --message '${prompt}'`),
      bash('git log -1 --format=%s'),
      ({ toolResults }) => say(`Committed: ${toolResults.at(-1).text.split('\n')[0]}`),
    ]),
  );
  const env = {
    ...gitEnv,
    PATH: `${claudeCodeFolder()}:/usr/bin:/bin`,
    HOME: await temporaryFolder(),
    TMPDIR: await temporaryFolder(),
    SHELL: '/bin/bash',
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: apiKey,
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
  };
  const claude = async (input, ...args) => {
    const flags = ['-p', '--output-format', 'json', '--permission-mode', 'dontAsk', '--allowedTools', 'Bash', ...args];
    const { stdout } = await execa(`${claudeCodeFolder()}/claude`, flags, {
      cwd: checkout,
      env,
      extendEnv: false,
      input,
    });
    return JSON.parse(stdout);
  };

  const first = await claude('First');
  expect(first).toMatchObject({ result: 'Committed: First', usage: { input_tokens: 3000, output_tokens: 150 } });
  expect(await claude('Second', '--resume', first.session_id)).toMatchObject({ result: 'Committed: Second' });
  expect(await git(checkout, 'log', '-2', '--format=%s')).toBe('Second\nFirst');
  const { conversation } = model.requests.findLast((request) => request.conversation);
  expect(conversation.prompts).toEqual(['First', 'Second']);
  expect(conversation.system).toContain('Prefer short names.');
  expect(conversation.toolResults.at(-1)).toMatchObject({ name: 'Bash', isError: false });
});

test('the server refuses what the real API refuses, and keeps side requests from the script', async () => {
  const replies = { hello: say('Hi'), busy: fail(529), wait: hang() };
  const model = await start(({ prompt }) => replies[prompt]);
  const post = async (content, { path = '', key = apiKey, signal = null, ...fields } = {}) => {
    const body = {
      model: 'm',
      max_tokens: 9,
      tools: [{ name: 'Bash' }],
      messages: [{ role: 'user', content }],
      ...fields,
    };
    const headers = { 'x-api-key': key, 'anthropic-version': '2023-06-01' };
    const response = await fetch(`${model.url}/v1/messages${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      signal,
    });
    return { status: response.status, ...(await response.json()) };
  };

  expect(await post('hello')).toMatchObject({ status: 200, content: [{ text: 'Hi' }], stop_reason: 'end_turn' });
  expect(await post('busy')).toMatchObject({ status: 529, error: { type: 'overloaded_error' } });
  expect(await post('busy', { tools: [] })).toMatchObject({ status: 200 });
  expect((await post('busy', { path: '/count_tokens' })).input_tokens).toBeGreaterThan(0);
  expect(await post('hello', { key: 'wrong' })).toMatchObject({ status: 401 });
  expect(await post('hello', { max_tokens: undefined })).toMatchObject({ status: 400 });
  await expect(post('wait', { signal: AbortSignal.timeout(100) })).rejects.toThrow(/timeout/);
});
