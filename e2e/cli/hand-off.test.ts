import { claudeCodeFolder } from '@slipway/testkit/agent-clis';
import { commitFiles, git } from '@slipway/testkit/repositories';
import { bash, callTool, say, startScriptedModel, steps } from '@slipway/testkit/scripted-model';
import { startSlipway, SYSTEM_PATH } from '@slipway/testkit/slipway';
import { afterAll, expect, test } from 'vitest';
import {
  addProject,
  agentOutput,
  branchesOf,
  changedFiles,
  createHolds,
  expectProblem,
  runCommand,
} from './support.ts';

const API_KEY = 'key-for-the-scripted-model';
/** Written in two halves, so that only the file ever holds it whole. */
const WRITE_KEY = 'printf "%s_%s\\n" ghp Zk3v9QwXr7Lm2Tn8Yb5Hc1Jd6Fs4Ga0PeUiO >settings.txt';

const leak = steps([
  bash(`${WRITE_KEY}; echo feature >feature.txt; git add -A; git commit -m 'Add the feature'`),
  callTool('mcp__slipway__push_branch'),
  say('Added the feature.'),
]);
const mend = steps([
  bash('git rm settings.txt && git commit --amend --no-edit'),
  say('Added the feature, without the key.'),
]);
const model = await startScriptedModel({
  apiKey: API_KEY,
  script: (conversation) => (conversation.prompt.includes('was not pushed') ? mend : leak)(conversation),
});
const holds = await createHolds();
const slipway = await startSlipway({
  slots: 4,
  env: {
    PATH: `${holds.folder}:${claudeCodeFolder()}:${SYSTEM_PATH}`,
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: model.url,
  },
});
afterAll(() => Promise.all([slipway.stop(), model.close()]));
const project = await addProject(slipway);

async function notesOf(key: string): Promise<string> {
  const { changes } = await slipway.api('GET /tickets/:key/history', { params: { key } });
  return changes.map(({ note }) => note).join('\n');
}

test.concurrent('a refusal goes back to Claude Code, which mends its commits and keeps its work', async () => {
  const ticket = await slipway.json('ticket', 'add', 'Add a feature', '--project', project.name, '--wait');
  expect(ticket).toMatchObject({ state: 'in_review', error: null, answer: 'Added the feature, without the key.' });
  expect(await git(project.remote, 'log', '--format=', '--name-only', `main..${ticket.branch}`)).toBe('feature.txt');

  const { toolResults, prompt } = model.requests.findLast(({ conversation }) => conversation)!.conversation!;
  const refusal = expect.stringMatching(/settings\.txt .* on line 1.*git commit --amend/s);
  expect(toolResults).toContainEqual({ name: 'mcp__slipway__push_branch', isError: true, text: refusal });
  expect(prompt).toEqual(refusal);
}, 180_000);

test.concurrent('a person waives a finding, on the record', async () => {
  const { key, branch, state, error } = await runCommand(slipway, project.name, WRITE_KEY);
  expect(state).toBe('failed');
  expectProblem(error, /settings\.txt/);
  expect((await slipway.cli('ticket', 'approve', key)).exitCode).toBeGreaterThan(0);
  expect(await branchesOf(project.remote)).not.toContain(branch);

  const waived = await slipway.json('ticket', 'approve', key, '--reason', 'It is made up', '--wait');
  expect(waived).toMatchObject({ state: 'in_review', findings: [] });
  expect(await changedFiles(project.remote, branch)).toEqual(['settings.txt']);
  expect(await notesOf(key)).toContain('It is made up');
}, 180_000);

test.concurrent('a workflow waits for a person, who can read it first; the agent does not run again', async () => {
  const workflow = '.github/workflows/ci.yml';
  const command = `echo working; mkdir -p .github/workflows; echo 'on: push' >${workflow}`;
  const { key, branch, ...ticket } = await runCommand(slipway, project.name, command);
  expect(ticket).toMatchObject({ state: 'needs_input', findings: [{ kind: 'protected-path', path: workflow }] });
  expect(await branchesOf(project.remote)).not.toContain(branch);
  expect((await slipway.cli('ticket', 'diff', key)).stdout).toContain('+on: push');

  expect(await slipway.json('ticket', 'approve', key, '--wait')).toMatchObject({ state: 'in_review' });
  expect(await changedFiles(project.remote, branch)).toEqual([workflow]);
  expect(await notesOf(key)).toContain(workflow);
  expect(await agentOutput(slipway, key)).toEqual(['working']);
}, 180_000);

test('what a person pushes during a run is merged in', async () => {
  const body = { project: project.name, title: 'Work together', command: 'echo ours >ours.txt; hold together' };
  const { key } = await slipway.api('POST /tickets', { body });
  await expect.poll(() => agentOutput(slipway, key)).toContain('holding together');
  const { branch } = await slipway.api('GET /tickets/:key', { params: { key } });
  const theirs = await commitFiles(project.checkout, { 'theirs.txt': 'theirs\n' }, 'Help out');
  await git(project.checkout, 'push', 'origin', `HEAD:refs/heads/${branch}`);
  await holds.release('together');

  expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review' });
  await git(project.remote, 'merge-base', '--is-ancestor', theirs, branch);
  expect(await changedFiles(project.remote, branch)).toEqual(['ours.txt', 'theirs.txt']);
}, 180_000);

test("what checks write is not taken for the agent's work in the next run", async () => {
  const checks = 'checks: echo report >report.txt; echo touched >>README.md\n';
  const { name, remote } = await addProject(slipway, { 'README.md': 'Hello\n', '.slipway.yml': checks });
  const { key, branch, run } = await runCommand(slipway, name, 'echo more >>work.txt');
  expect(run?.checks).toMatchObject([{ passed: true }]);

  await slipway.api('POST /tickets/:key/reply', { params: { key }, body: { text: 'Once more' } });
  expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review' });
  expect(await git(remote, 'show', `${branch}:work.txt`)).toBe('more\nmore');
  expect(await changedFiles(remote, branch)).toEqual(['work.txt']);
});
