import { readFile } from 'node:fs/promises';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { joinRunner } from '@slipway/testkit/runner';
import { bash, say, steps } from '@slipway/testkit/scripted-model';
import { startSlipway } from '@slipway/testkit/slipway';
import { expect, onTestFinished, test } from 'vitest';
import { eventsOf, PATH_WITH_CLAUDE, reply, startModel } from '../agents/support.ts';
import { addGitHubProject, agentOutput, changedFiles, createHolds, GITHUB_TOKEN } from '../cli/support.ts';

const KEY = 'sk-ant-fake-key-0123456789';
const SECRET = 'the-value-of-a-secret';
const PATIENCE_MS = 150_000;

const beforeTheKill = steps([
  bash('echo one >committed.txt && git add -A && git commit -qm "First half" && echo two >loose.txt && echo half-done'),
  bash('until grep -rq tool_result ~/.claude/projects; do sleep 0.1; done; printenv TOKEN >leak.txt; sleep 600'),
]);
const afterTheKill = steps([bash('echo three >last.txt; ls'), say('Finished elsewhere.')]);
const afterTheReturn = steps([bash('echo four >reply.txt'), say('Finished here.')]);

test('tickets outlive a killed runner, and can return to it', { timeout: 4 * PATIENCE_MS }, async () => {
  const [slipway, github, model] = await Promise.all([
    startSlipway({ slots: 0, env: { SLIPWAY_GRACE_SECONDS: '3' } }),
    startGitHubFake({ token: GITHUB_TOKEN }),
    startModel(KEY),
  ]);
  onTestFinished(async () => {
    await Promise.all([slipway.stop(), github.close(), model.close()]);
  });
  async function join(name: string) {
    const holds = await createHolds();
    const env = { PATH: `${holds.folder}:${PATH_WITH_CLAUDE}`, ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url };
    if (name === 'second') await holds.release('check');
    const runner = await joinRunner(slipway, { name, env, settings: { checkpointSeconds: 1, spares: 0 } });
    onTestFinished(async () => {
      await runner.stop();
    });
    return runner;
  }
  const notices = async (key: string): Promise<string> =>
    (await eventsOf(slipway, key)).flatMap((event) => (event.type === 'notice' ? event.text : [])).join('\n');
  const says = (key: string, text: RegExp) => expect.poll(() => notices(key), { timeout: PATIENCE_MS }).toMatch(text);
  async function inReview(key: string) {
    const ticket = await slipway.waitFor(key, undefined, PATIENCE_MS);
    expect(ticket, await notices(key)).toMatchObject({ state: 'in_review' });
    return String(ticket.branch);
  }

  const [first, { bare, name }] = await Promise.all([join('first'), addGitHubProject(slipway, github, 'shop')]);
  const settings = { checks: ['[ ! -e runs.txt ] || { touch by-a-check.txt; hold check; }'] };
  await slipway.api('PATCH /projects/:name', { params: { name }, body: { settings } });
  await slipway.api('PUT /projects/:name/secrets/:secret', {
    params: { name, secret: 'TOKEN' },
    body: { value: SECRET, scope: 'run' },
  });
  const working = await model.file(slipway, name, (conversation) => {
    if (conversation.prompt.includes('One more thing')) return afterTheReturn(conversation);
    return (conversation.prompt.includes('cut short') ? afterTheKill : beforeTheKill)(conversation);
  });
  const command = 'echo once | tee -a runs.txt';
  const answered = await slipway.api('POST /tickets', { body: { project: name, title: 'Count', command } });
  await says(working.key, /Left out of the checkpoint: leak.txt \(it holds a secret\).*Sent a checkpoint/s);
  const log = () => readFile(`${first.home}/logs/runner.log`, 'utf8');
  await expect.poll(log, { timeout: PATIENCE_MS }).toMatch(new RegExp(`"${answered.key}".*Sent a checkpoint.*answer`));
  const second = await join('second');
  // Its check is still running, so nothing else may have been said since that began.
  const lastSaid = async () => (await eventsOf(slipway, answered.key)).findLast(({ type }) => type !== 'output');
  await expect.poll(lastSaid).toMatchObject({ phase: 'checks' });
  await first.kill();

  const branch = await inReview(working.key);
  expect(await changedFiles(bare, branch)).toEqual(['committed.txt', 'last.txt', 'loose.txt']);
  expect(await git(bare, 'log', '--format=%s', branch)).toContain('First half');
  expect(working.results()[0]?.text).toBe('half-done');
  expect(working.seen.at(-1)?.prompt).toContain('without: leak.txt');

  expect(await changedFiles(bare, await inReview(answered.key))).toEqual(['runs.txt']);
  expect(await agentOutput(slipway, answered.key)).toEqual(['once']);

  await Promise.all([second.kill(), first.start()]);
  await reply(slipway, working.key, 'One more thing.');
  await inReview(working.key);
  expect(await changedFiles(bare, branch)).toEqual(['committed.txt', 'last.txt', 'loose.txt', 'reply.txt']);
  expect(working.results().map(({ text }) => text)).toContainEqual(expect.stringContaining('last.txt'));
  expect(await notices(working.key)).toMatch(/is kept as slipway\/earlier\/\w+/);
  expect(github.pullRequests).toHaveLength(2);
  expect(await git(bare, 'for-each-ref', '--format=%(refname)', 'refs/slipway', 'refs/stash')).toBe('');
});
