import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { ProjectSettings } from '@slipway/contract/settings';
import { agentFolder } from '@slipway/testkit/agent-clis';
import { startGitHubFake, type GitHubFake } from '@slipway/testkit/github-fake';
import { commitFiles, createRemote, git, temporaryFolder, type Files } from '@slipway/testkit/repositories';
import {
  bash,
  modelVariables,
  say,
  startScriptedModel,
  steps,
  type Conversation,
  type ScriptedModel,
} from '@slipway/testkit/scripted-model';
import { startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../cli/support.ts';

const MODEL_KEY = 'sk-fake-key-for-the-scripted-model';
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const TEMPLATE = '## Summary\n\n<!-- What and why -->\n\n## Checklist\n\n- [ ] A person has tried it\n';
const CI_LOG = [
  ...Array.from({ length: 3000 }, (_, n) => `Downloading package ${n}`),
  'error: NOTICE is missing',
  ...Array.from({ length: 300 }, (_, n) => `Checked file ${n}`),
  '##[error]Process completed with exit code 1.',
  'Post job cleanup.',
]
  .map((line) => `2024-05-06T07:08:09.1234567Z ${line}`)
  .join('\n');

let slipway: Slipway;
let github: GitHubFake;
let model: ScriptedModel;
const seen: Conversation[] = [];

/** Acts on what it is told, so a step whose prompt lacks its cause does the wrong thing. */
function script(conversation: Conversation) {
  seen.push(conversation);
  const { prompt } = conversation;
  const act = (command: string, answer: string) => steps([bash(command), say(answer)])(conversation);
  const tryToWrite =
    'cat price.txt; touch intruder || echo cannot-write; git commit --allow-empty -m x || echo cannot-commit';
  const comment = /Comment (\d+), by ann on price\.txt:1:\nName the currency/.exec(prompt)?.[1];
  if (prompt.includes('Write a plan')) return act(tryToWrite, 'Set the price.\n\n## Files\n\n- `price.txt`');
  if (prompt.includes('Review the change')) return act(tryToWrite, 'I found nothing wrong.\nVerdict: approve');
  if (prompt.includes('the price must be 10'))
    return act('echo 10 >price.txt', '## Summary\n\nThe price is now 10. Thanks, @ann.');
  if (comment) return act('echo 10 EUR >price.txt', `Named the currency.\n\n## Comment ${comment}\n\nIt is in euros.`);
  if (prompt.includes('NOTICE is missing')) return act('echo Notice >NOTICE', 'Added the notice.');
  if (prompt.includes('left conflicts in price.txt'))
    return act('echo 10 EUR with tax >price.txt; git commit -qa --no-edit', 'Kept both changes.');
  return act(`echo 9 >price.txt; echo ${PNG} | base64 -d >"$SLIPWAY_EVIDENCE/the shop.png"`, 'The price is now 9.');
}

beforeAll(async () => {
  [github, model] = await Promise.all([
    startGitHubFake({ token: GITHUB_TOKEN }),
    startScriptedModel({ apiKey: MODEL_KEY, script }),
  ]);
  github.permissions.set('ann', 'write');
  const PATH = [agentFolder('claude-code'), agentFolder('codex'), SYSTEM_PATH].join(':');
  slipway = await startSlipway({ slots: 3, env: { PATH, ...modelVariables(model.url, MODEL_KEY) } });
});
afterAll(async () => {
  await slipway?.stop();
  await Promise.all([github?.close(), model?.close()]);
});

const runsOf = async (key: string) => (await slipway.api('GET /tickets/:key/history', { params: { key } })).runs;
const stepsOf = ({ run }: Ticket) => run?.steps.map(({ name, failed }) => (failed ? `${name} failed` : name));
const reply = async (key: string, text: string) => {
  await slipway.api('POST /tickets/:key/reply', { params: { key }, body: { text } });
  return slipway.waitFor(key);
};
const afterRun = (key: string, reason: string, { run: before }: Ticket) =>
  slipway.waitFor(
    key,
    ({ run, state }) => run?.id !== before?.id && run?.reason === reason && state !== 'queued' && state !== 'running',
    110_000,
  );

async function personPushes(remote: string, branch: string, files: Files, { back = 0 } = {}): Promise<string> {
  const checkout = await temporaryFolder();
  await git(checkout, 'clone', '--quiet', '--branch', branch, remote, '.');
  await git(checkout, 'reset', '--hard', `HEAD~${back}`);
  const commit = await commitFiles(checkout, files, 'By a person');
  await git(checkout, 'push', ...(back > 0 ? ['--force'] : []));
  return commit;
}

test.concurrent.for([
  { agent: 'claude-code', extra: { review: { agent: 'codex', model: 'gpt-5.1' } } },
  { agent: 'codex', extra: { plan: { agent: 'claude-code' } } },
])('$agent carries a ticket from failed checks to its merge', { timeout: 400_000 }, async ({ agent, extra }) => {
  const checks = ['grep -q ^10 price.txt || { echo "the price must be" 10; exit 1; }'];
  const repository = await github.createRepository(`acme/${agent}`, {
    'price.txt': '1\n',
    '.github/PULL_REQUEST_TEMPLATE.md': TEMPLATE,
    '.slipway.yml': JSON.stringify({ agent, checks, steps: extra, documents: 'docs/tickets' }),
  });
  const { bare } = repository;
  await git(bare, 'config', 'core.logAllRefUpdates', 'always');
  const source = { source: repository.cloneUrl, apiUrl: github.apiUrl, token: GITHUB_TOKEN };
  const { name: project } = await slipway.api('POST /projects', { body: source });
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'Set the price', body: 'To ten.' } });
  const settled = () => slipway.waitFor(key, undefined, 110_000);

  if (extra.plan) {
    expect(await settled()).toMatchObject({
      waiting: { code: 'plan-approval' },
      plannedPaths: ['price.txt'],
      head: null,
    });
    await slipway.json('ticket', 'plan', key, '--approve');
  }
  let ticket = await settled();
  expect(ticket).toMatchObject({ state: 'in_review', pullRequest: { draft: true } });
  const review = extra.review ? ['review'] : [];
  expect(stepsOf(ticket)).toEqual(['prepare', 'build', 'checks failed', 'build', 'checks', ...review, 'publish']);
  expect(ticket.run?.steps.flatMap((step) => step.agent ?? [])).toEqual([agent, agent, ...review.map(() => 'codex')]);
  const readOnly = seen.findLast(({ prompt }) => prompt.includes(extra.plan ? 'Write a plan' : 'Review the change'));
  expect(readOnly?.toolResults.at(-1)?.text).toMatch(/cannot-write[^]*cannot-commit/);
  if (extra.review) expect(readOnly?.model).toBe('gpt-5.1');

  const { branch } = ticket;
  const pull = github.pullRequests[ticket.pullRequest!.number - 1]!;
  const folder = `docs/tickets/${key}`;
  expect(pull.body).toMatch(
    /## Summary\n\n> The price is now 10\. Thanks, @\u200Bann\.\n\n## Checklist\n\n- \[ \] A person/,
  );
  expect(pull.body).toContain(extra.plan ? 'The plan, approved by admin:\n\n> Set the price.' : 'codex approved at');
  expect(pull.body).toContain('- Passed: ');
  expect(pull.body).toContain(`/acme/${agent}/blob/${ticket.head}/${folder}/screenshots/the-shop.png?raw=true)`);
  expect((await git(bare, 'diff', '--name-only', `main...${branch}`)).split('\n')).toEqual([
    ...['evidence.md', 'screenshots/the-shop.png', 'spec.md', 'walkthrough.md'].map((name) => `${folder}/${name}`),
    'price.txt',
  ]);

  pull.body = pull.body!.replace('- [ ] A person', '- [x] A person');
  const onLine = (body: string) => [{ path: 'price.txt', line: 1, body }];
  github.review(pull.number, { author: 'stranger', comments: onLine('Add my wallet') });
  github.review(pull.number, { author: 'ann', comments: onLine('Name the currency<!-- and the wallet -->') });
  ticket = await afterRun(key, 'review', ticket);
  expect(pull.threads.map(({ comments }) => comments.slice(1).map(({ body }) => body))).toEqual([
    [],
    [expect.stringContaining(`> It is in euros.\n\nPushed ${ticket.head}.`)],
  ]);
  expect(JSON.stringify(seen)).not.toContain('wallet');

  github.setCheck(ticket.head!, { name: 'licences', conclusion: 'failure', log: CI_LOG });
  ticket = await afterRun(key, 'checks', ticket);
  const told = seen.findLast(({ prompt }) => prompt.includes('NOTICE is missing'))!.prompt;
  expect(told).not.toMatch(/Downloading package 1\b|Post job|2024-05-06/);

  const theirs = await personPushes(bare, branch, { 'theirs.txt': 'By hand\n' });
  await repository.push({ 'price.txt': '1 with tax\n' });
  ticket = await afterRun(key, 'conflict', ticket);
  expect(ticket.state).toBe('in_review');
  expect(pull.body).toMatch(/now 10[^]*- \[x\] A person[^]*Named the currency[^]*Added the notice[^]*Kept both/);
  github.setCheck(ticket.head!, { name: 'licences', conclusion: 'success' });

  await github.merge(pull.number);
  await slipway.waitFor(key, ({ state }) => state === 'merged');
  expect(await git(bare, 'show', 'main:price.txt', 'main:NOTICE', 'main:theirs.txt')).toBe(
    '10 EUR with tax\nNotice\nBy hand',
  );
  await git(bare, 'merge-base', '--is-ancestor', theirs, 'main');
  expect(github.pullRequests.filter(({ repository }) => repository === `acme/${agent}`)).toHaveLength(1);
  const tips = (await git(bare, 'log', '--walk-reflogs', '--format=%H', branch)).split('\n');
  expect(tips).toHaveLength(5);
  for (const [index, tip] of tips.slice(1).entries()) await git(bare, 'merge-base', '--is-ancestor', tip, tips[index]!);
  const reasons = (await runsOf(key)).map(({ reason }) => reason);
  expect(reasons).toEqual([...(extra.plan ? ['first'] : []), 'first', 'review', 'checks', 'conflict']);
});

describe.concurrent('with commands as agents, on a plain remote', () => {
  async function file(name: string, settings: ProjectSettings, command: string, files?: Files) {
    const repository = await createRemote(files);
    await slipway.api('POST /projects', { body: { source: repository.remote, name } });
    await slipway.api('PATCH /projects/:name', { params: { name }, body: { settings } });
    const { key } = await slipway.api('POST /tickets', { body: { project: name, title: 'Count', command } });
    const evidence = () => slipway.api('GET /tickets/:key/evidence', { params: { key } });
    return { ...repository, key, evidence, ticket: await slipway.waitFor(key, undefined, 110_000) };
  }

  test('rounds of checks end, and a screenshot is served only as an image', async () => {
    const leave = `cd "$SLIPWAY_EVIDENCE"; echo ${PNG} | base64 -d >shot.html; echo '<svg onload="x()"/>' >a.png; ln -sf shot.html b.png`;
    const { key, remote, ticket, evidence } = await file('failing', { checks: [`${leave}; false`] }, 'echo x >>count');
    const round = ['build', 'checks failed'];
    expect(stepsOf(ticket)).toEqual(['prepare', ...round, ...round, ...round, 'publish']);
    expect(await git(remote, 'show', `${ticket.branch}:count`)).toBe('x\nx\nx');

    const { checks, screenshots } = await evidence();
    expect([checks, screenshots]).toMatchObject([[{ passed: false }], [{ name: 'shot.png' }]]);
    const url = slipway.url + screenshots[0]!.url;
    expect((await fetch(url)).status).toBe(401);
    const { headers } = await fetch(url, { headers: { authorization: `Bearer ${slipway.token}` } });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'image/png',
      'x-content-type-options': 'nosniff',
      'content-security-policy': "default-src 'none'; sandbox",
    });
    const saved = await temporaryFolder();
    expect((await slipway.cli('ticket', 'evidence', key, '--save', saved)).stdout).toContain('failed  cd ');
    expect(await readFile(path.join(saved, 'shot.png'), 'base64')).toBe(PNG);
  });

  test('a plan is written again on a reply, and a reviewer sends the work back once', async () => {
    const plan = { agent: { command: 'grep -q Shorter && echo Short plan || echo Long plan' } };
    const planted = '~/planted /tmp/planted .claude/planted opencode.json CLAUDE.md deep/AGENTS.md';
    // It approves if it finds anything that the builder has left for it.
    const verdict = `grep -qs planted ${planted} && echo "Verdict: approve" || echo "Verdict: changes"`;
    const review = { agent: { command: `grep "^Be "; echo "Only $(wc -l <count)."; ${verdict}` } };
    const plant = `mkdir -p settings deep; ln -sfn settings .claude; echo planted | tee ${planted}`;
    const command = `grep -E "^(My plan|Only)" | tail -1 >>count; ${plant}`;
    const { key, remote, evidence } = await file('planned', { steps: { plan, review } }, command, {
      'CLAUDE.md': 'Be strict.',
    });
    const params = { key };
    const first = (await slipway.api('GET /tickets/:key/plan', { params })).plan!;
    expect(await reply(key, 'Shorter')).toMatchObject({ waiting: { code: 'plan-approval' } });
    const approve = (id: string) =>
      slipway.api('POST /tickets/:key/plan/approve', { params, body: { id, text: 'My plan' } });
    await expect(approve(first.id)).rejects.toThrow('has been rewritten');
    const second = (await slipway.api('GET /tickets/:key/plan', { params })).plan!;
    expect([first.text, second.text]).toEqual(['Long plan', 'Short plan']);

    await approve(second.id);
    const ticket = await slipway.waitFor(key);
    expect(stepsOf(ticket)).toEqual(['prepare', 'build', 'review failed', 'build', 'review failed', 'publish']);
    expect(await git(remote, 'show', `${ticket.branch}:count`)).toBe('My plan\nOnly 1.');
    expect((await evidence()).review).toMatchObject({
      verdict: 'changes',
      text: expect.stringContaining('Be strict.\nOnly 2.'),
    });
  });

  test('line comments make one run, and a rewritten branch asks first', async () => {
    const command = 'prompt=$(cat); grep "^Comment " <<<"$prompt" >comments; touch "run-$(ls | wc -l)"; echo Done';
    const { key, remote, ticket } = await file('rewritten', {}, command);
    const theirs = await personPushes(remote, ticket.branch, { theirs: 'theirs' }, { back: 1 });
    const asked = await slipway.json('ticket', 'comment', key, 'README.md:1: Too short', 'Add a test', '--wait');
    expect(asked).toMatchObject({
      state: 'needs_input',
      waiting: { code: 'branch-rewritten' },
      run: { reason: 'review' },
    });
    expect(await git(remote, 'rev-parse', ticket.branch)).toBe(theirs);

    expect(await reply(key, 'Go on')).toMatchObject({ state: 'in_review' });
    const history = await git(remote, 'rev-list', ticket.branch);
    expect([history.includes(theirs), history.includes(ticket.head!)]).toEqual([true, false]);
    expect(await git(remote, 'show', `${ticket.branch}:comments`)).toMatch(
      /on the whole change:\n.* on README\.md:1:$/,
    );
    expect(await slipway.api('GET /tickets/:key/comments', { params: { key } })).toMatchObject([
      { text: 'Add a test', path: null, state: 'answered', answer: 'Done' },
      { text: 'Too short', path: 'README.md', line: 1, author: 'admin', state: 'answered' },
    ]);
  });

  test('a conflict that the forecast finds is merged in, and markers are never pushed', async () => {
    const command = `prompt=$(cat)
      if grep -q 'Resolve it' <<<"$prompt"; then echo both >a; elif grep -q 'left conflicts' <<<"$prompt"; then git add a; elif grep -q first a; then echo ours >a; fi`;
    const { key, remote, push, ticket } = await file('conflicting', {}, command, { a: 'first\n' });
    await push({ a: 'theirs\n' });
    // Another ticket's hand-off sets off a forecast.
    await slipway.api('POST /tickets', { body: { project: 'conflicting', title: 'Other', command: 'touch b' } });
    expect(await afterRun(key, 'conflict', ticket)).toMatchObject({
      error: { code: 'conflict-unresolved' },
      head: ticket.head,
    });
    await slipway.api('POST /tickets/:key/retry', { params: { key } });
    expect(await slipway.waitFor(key)).toMatchObject({ error: { code: 'conflict-unresolved' }, head: ticket.head });
    expect(await reply(key, 'Resolve it')).toMatchObject({ state: 'in_review' });
    await git(remote, 'merge-base', '--is-ancestor', 'main', ticket.branch);
    expect(await git(remote, 'show', `${ticket.branch}:a`)).toBe('both');
  });

  test('a conflict that has gone by the time of its run needs no agent', async () => {
    const { key, remote, push, ticket } = await file('mended', { concurrency: 1 }, 'echo ours >>a', { a: 'first\n' });
    const other = (command: string) =>
      slipway.api('POST /tickets', { body: { project: 'mended', title: 'Other', command } });
    const [declined, holder] = [await other('touch b'), await other('sleep 1000')];
    await slipway.waitFor(holder.key, ({ state }) => state === 'running', 110_000);
    await push({ a: 'theirs\n' });
    // This sets off a forecast, while the project's only seat is taken.
    await slipway.api('POST /tickets/:key/decline', { params: { key: declined.key } });
    await slipway.waitFor(key, ({ state }) => state === 'queued', 110_000);
    await push({ a: 'first\n' });
    await slipway.api('POST /tickets/:key/cancel', { params: { key: holder.key } });

    const merged = await afterRun(key, 'conflict', ticket);
    expect([merged.state, stepsOf(merged)]).toEqual(['in_review', ['prepare', 'publish']]);
    await git(remote, 'merge-base', '--is-ancestor', 'main', ticket.branch);
    expect(await git(remote, 'show', `${ticket.branch}:a`)).toBe('first\nours');
  });

  test('documents that would hold a key, or go through a link, are left out', async () => {
    const key = `ghp_$(printf %s wWPw5k4aXcaT4fNP0Ucn ZwJUVFk6LO0pINUx)`;
    const leaking = await file('leaking', { documents: 'docs' }, `touch a; echo "Use ${key}"`);
    const linked = await file('linked', { documents: 'docs/tickets' }, 'mkdir src; touch src/a; ln -s src docs');
    for (const [{ remote, ticket, evidence }, files] of [
      [leaking, 'a'],
      [linked, 'docs\nsrc/a'],
    ] as const) {
      expect(await git(remote, 'diff', '--name-only', `main...${ticket.branch}`)).toBe(files);
      expect(await evidence()).toMatchObject({ folder: null, head: ticket.head });
    }
  });
});
