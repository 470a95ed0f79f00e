import path from 'node:path';
import { AGENT_NAMES, type AgentName } from '@slipway/contract/agent-choice';
import { agentFolder } from '@slipway/testkit/agent-clis';
import { startGitServer, type GitServer } from '@slipway/testkit/git-server';
import { git } from '@slipway/testkit/repositories';
import { joinRunner, type TestRunner } from '@slipway/testkit/runner';
import {
  bash,
  callTool,
  fail,
  hang,
  hangUp,
  modelVariables,
  say,
  type Reply,
  type Script,
} from '@slipway/testkit/scripted-model';
import { startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { toolCommand } from '../cli/support.ts';
import { eventsOf, reply, startModel, type Model } from './support.ts';

const KEY = 'sk-fake-key-0123456789';
const PATIENCE_MS = 200_000;
const USED = { input_tokens: 700, cache_read_input_tokens: 300, output_tokens: 50 };
/** Codex keeps its default, since that model calls tools in a way of its own. */
const MODELS: Record<AgentName, string | undefined> = {
  'claude-code': 'claude-haiku-4-5',
  codex: undefined,
  opencode: 'anthropic/claude-haiku-4-5',
  gemini: 'gemini-2.5-pro',
};
const tool = (name: string, input = {}) => callTool(`mcp__slipway__${name}`, input);

// Most of the time goes in waiting for agents to try again.
vi.setConfig({ maxConcurrency: 10 });

let slipway: Slipway;
let model: Model;
let host: GitServer;
let runners: TestRunner[] = [];
const duringPush = new Map<string, () => Promise<unknown>>();

beforeAll(async () => {
  const afterPush = async (name: string) => duringPush.get(name)?.();
  [slipway, model, host] = await Promise.all([
    startSlipway({ slots: 0 }),
    startModel(KEY),
    startGitServer({ afterPush }),
  ]);
  const env = {
    PATH: [...AGENT_NAMES.map(agentFolder), SYSTEM_PATH].join(path.delimiter),
    ...modelVariables(model.url, KEY),
  };
  // Whatever an agent tries, no request leaves the machine.
  const network = { deny: ['*.org', '*.com', '*.io'] };
  const join = (name: string) =>
    joinRunner(slipway, { name, env, slots: 8, settings: { labels: [name], spares: 0, network } });
  runners = await Promise.all([join('first'), join('second')]);
});

afterAll(async () => {
  await Promise.all(runners.map((runner) => runner.stop()));
  await slipway?.stop();
  await Promise.all([model?.close(), host?.close()]);
});

async function addProject(name: string, settings: object) {
  const repository = await host.createRepository(name, { 'AGENTS.md': 'Mark of AGENTS.md\n' });
  await slipway.api('POST /projects', { body: { source: repository.cloneUrl, name, codeHost: 'git' } });
  const configure = (more: object) =>
    slipway.api('PATCH /projects/:name', { params: { name }, body: { settings: { ...settings, ...more } } });
  await configure({ runnerLabels: ['first'] });
  return { ...repository, configure };
}

/** Plays each reply once, in order, whatever the agent has made of the ones before. */
function inOrder(replies: (Reply | Script)[]): Script {
  return async (conversation) => {
    const next = replies.shift() ?? fail(400);
    const played = await (typeof next === 'function' ? next(conversation) : next);
    return played.kind === 'message' ? { ...played, usage: USED } : played;
  };
}

const settled = (key: string) => slipway.waitFor(key, undefined, PATIENCE_MS);

describe.for(AGENT_NAMES)('%s', { concurrent: true, timeout: 3 * PATIENCE_MS }, (agent) => {
  const takesMessagesAtOnce = agent === 'claude-code' || agent === 'codex';

  test('works, asks, goes on at another runner, waits out a rate limit, and pays once', async ({ expect }) => {
    const name = `${agent}-works`;
    const project = await addProject(name, { agent, model: MODELS[agent] });
    // Counted inside, since the transcript would mask the key. Split, so that the command itself does not match.
    const findKey = `cat /proc/self/environ /proc/[0-9]*/environ /slipway/given/* | grep -ac '${KEY.slice(0, 5)}''${KEY.slice(5)}'`;
    const pushed = expect.objectContaining({ type: 'tool-result', text: expect.stringContaining('Pushed') });
    const replies: (Reply | Script)[] = [
      callTool('Write', { file_path: '/slipway/tree/new.txt', content: 'new\n' }),
      bash(`git add -A && git commit -qm "Add a file"; echo "keys=$(${findKey})"`),
      tool('open_worktree'),
      () => project.push({ 'theirs.txt': 'theirs\n' }).then(() => tool('sync_worktree')),
      tool('push_branch'),
      ...(takesMessagesAtOnce ? [] : [say('Pushed.')]),
      // A message makes Codex go on without waiting for the tool.
      () =>
        expect
          .poll(() => eventsOf(slipway, key), { timeout: PATIENCE_MS })
          .toContainEqual(pushed)
          .then(() => bash('echo loose > loose.txt')),
      tool('ask_person', { question: 'Which colour?' }),
      say('I have asked.'),
    ];
    const { key, seen } = await model.file(slipway, name, inOrder(replies));
    // Sent while a tool is at work, since Codex would drop a request to the model that is under way.
    duringPush.set(name, () => (duringPush.delete(name), reply(slipway, key, 'Use tabs')));
    const asking = await settled(key);
    expect(asking).toMatchObject({
      state: 'needs_input',
      answer: 'Which colour?',
      waiting: { code: 'question' },
      run: { state: 'ended', runner: 'first', agent },
    });
    expect(await git(project.bare, 'ls-tree', '--name-only', asking.branch)).toBe('AGENTS.md\nnew.txt\ntheirs.txt');
    expect(seen[0]?.system).toContain('Mark of AGENTS.md');
    expect(seen[0]?.system).toContain('# Slipway');
    expect(MODELS[agent] ?? seen[0]?.model).toContain(seen[0]?.model);
    const heardAt = seen.findIndex((one) => JSON.stringify(one).includes('Use tabs'));
    expect(heardAt).toBe(takesMessagesAtOnce ? 5 : 6);

    const events = await eventsOf(slipway, key);
    const ofType = (type: string) => events.filter((event) => event.type === type);
    expect(ofType('tool-call').map(({ id }) => id)).toEqual(ofType('tool-result').map(({ id }) => id));
    expect(ofType('tool-call')[1]?.input).toContain('git commit');
    expect(ofType('tool-result').map(({ isError }) => isError)).toEqual(Array(7).fill(false));
    expect(ofType('tool-result')[1]?.text).toContain('keys=0');
    expect(ofType('tool-result')[4]?.text).toContain('Pushed');
    expect(events).toContainEqual({ type: 'message', role: 'agent', text: 'I have asked.' });

    const paidRequests = seen.length;
    let limitedAt = 0;
    replies.push(
      bash('echo blue > colour.txt'),
      () => ((limitedAt = Date.now()), fail(429, { 'retry-after': '21' })),
      say('It is blue now.'),
    );
    await project.configure({ runnerLabels: ['second'], checks: ['true new-rule'] });
    await reply(slipway, key, 'Blue');
    const waiting = await slipway.waitFor(
      key,
      (now) => now.waiting?.code === 'model-rate-limited' || !!now.error,
      PATIENCE_MS,
    );
    expect(waiting).toMatchObject({ state: 'queued', error: null, run: { state: 'ended', runner: 'second' } });
    expect(seen[paidRequests]?.prompt).toBe('Blue');
    expect(JSON.stringify(seen[paidRequests]?.toolResults)).toContain('keys=0');
    expect(seen[paidRequests]?.system.includes('new-rule'), 'the rules of this run').toBe(true);

    const done = await settled(key);
    expect(done).toMatchObject({ state: 'in_review', answer: 'It is blue now.', run: { reason: 'reply', attempt: 1 } });
    expect(Date.parse(done.run?.startedAt ?? '')).toBeGreaterThanOrEqual(limitedAt + 21_000);
    expect(seen.at(-1)?.toolResults).toHaveLength(8);
    expect(await git(project.bare, 'ls-tree', '--name-only', done.branch)).toMatch(/colour.txt\nloose.txt\nnew.txt/);
    const requests = paidRequests + 2;
    expect(done.tokens).toEqual({ input: 700 * requests, cached: 300 * requests, output: 50 * requests });
    expect(asking.costUsd).toBeGreaterThan(0);
    expect(done.costUsd).toBeCloseTo((asking.costUsd * requests) / paidRequests, 8);
    // Loading a conversation replays it, which must not reach the transcript.
    expect((await eventsOf(slipway, key)).filter(({ type }) => type === 'tool-call')).toHaveLength(8);
  });

  test('is interrupted, resumes, and fails by name for each fault of its API', async ({ expect }) => {
    const name = `${agent}-fails`;
    await addProject(name, {});
    let script = inOrder([bash('echo kept | tee kept.txt'), hang()]);
    const { key, seen } = await model.file(slipway, name, (now) => script(now), { agent, model: MODELS[agent] });
    await expect.poll(() => seen.length, { timeout: PATIENCE_MS }).toBe(2);
    await slipway.api('POST /tickets/:key/cancel', { params: { key } });
    await slipway.waitFor(key, ({ state, run }) => state === 'cancelled' && run?.state === 'ended', PATIENCE_MS);

    const faults: [Reply, string][] = [
      [fail(401), 'model-unauthorized'],
      [fail(400), 'model-refused'],
      [fail(agent === 'gemini' || agent === 'codex' ? 503 : 529, { 'retry-after': '0' }), 'model-overloaded'],
      [hangUp(), 'model-unreachable'],
    ];
    for (const [fault, code] of faults) {
      script = () => fault;
      await slipway.api('POST /tickets/:key/retry', { params: { key } });
      expect(await settled(key)).toMatchObject({ state: 'failed', head: null, answer: null, error: { code } });
      expect(seen.at(-1)?.toolResults[0]?.text).toContain('kept');
    }
  });
});

describe('with any agent', { concurrent: true, timeout: 3 * PATIENCE_MS }, () => {
  test('an ACP agent that is given as a command builds, and a reviewer changes nothing', async ({ expect }) => {
    const steps = { review: { agent: 'opencode', model: 'google/gemini-2.5-pro' } };
    const project = await addProject('reviewed', { agent: { acp: 'gemini --acp' }, model: MODELS.gemini, steps });
    const script = inOrder([
      bash('touch built.txt'),
      say('Built.'),
      bash('exec 2>&1; touch by-reviewer.txt; git commit --allow-empty -m Mine; ls'),
      say('Verdict: approved'),
    ]);
    const { key, seen, results } = await model.file(slipway, 'reviewed', script);
    const ticket = await settled(key);
    expect(ticket).toMatchObject({ state: 'in_review', answer: 'Built.', tokens: { output: 200 } });
    expect(results().map(({ text }) => text)).toEqual([expect.stringMatching(/Read-only[^]+Read-only[^]+built.txt/)]);
    expect(seen.at(-1)?.tools.filter((name) => name.includes('slipway'))).toEqual(['slipway_open_worktree']);
    expect(await git(project.bare, 'ls-tree', '--name-only', ticket.branch)).toBe('AGENTS.md\nbuilt.txt');
  });

  test("a ticket's budget stops its run, keeps its work, and holds it until it is raised", async ({ expect }) => {
    const project = await addProject('frugal', { agent: 'codex', budgets: { ticketUsd: 0.0001 } });
    const { key, seen } = await model.file(slipway, 'frugal', inOrder([bash('touch kept.txt'), say('Done.')]));
    const error = { code: 'budget-exhausted', nextStep: expect.stringContaining('budgets.ticketUsd') };
    expect(await settled(key)).toMatchObject({ state: 'failed', error });
    await slipway.api('POST /tickets/:key/retry', { params: { key } });
    await slipway.waitFor(key, ({ waiting }) => waiting?.code === 'budget-exhausted', PATIENCE_MS);
    expect(seen).toHaveLength(1);

    await project.configure({ runnerLabels: ['first'], budgets: { ticketUsd: 5 } });
    const { branch, costUsd } = await settled(key);
    expect(await git(project.bare, 'ls-tree', '--name-only', branch)).toContain('kept.txt');
    const { projects } = await slipway.json<{ projects: object[] }>('usage');
    expect(projects).toContainEqual(expect.objectContaining({ name: 'frugal', costUsd: expect.closeTo(costUsd, 8) }));
  });

  test('one that works on after its question is stopped, and a command can ask too', async ({ expect }) => {
    await addProject('curious', { agent: 'codex' });
    const { key } = await model.file(slipway, 'curious', ({ turn }) =>
      turn === 0 ? tool('ask_person', { question: 'May I?' }) : bash('true'),
    );
    const command = `grep -A9 'Which one?' || ${toolCommand('ask_person', { question: 'Which one?' })}`;
    const asking = await slipway.api('POST /tickets', { body: { project: 'curious', title: 'Ask', command } });
    expect(await settled(key)).toMatchObject({ state: 'needs_input', answer: 'May I?' });
    expect(await settled(asking.key)).toMatchObject({ state: 'needs_input', answer: 'Which one?' });
    await reply(slipway, asking.key, 'The left one');
    expect((await settled(asking.key)).answer).toMatch(/Which one\?[^]+The left one/);
  });
});
