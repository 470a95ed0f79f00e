import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { modelFailure } from '../model-failures.ts';
import { acpAgent } from './acp.ts';

const SECRET = 'correct horse battery staple';
const chunk = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

/** For what no real agent does on demand. Each turn is its updates and its stop reason, or how it fails. */
function start(turns, changes = {}) {
  const [events, prompts, conversations] = [[], [], []];
  function spawn() {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    let exit;
    const exited = new Promise((resolve) => (exit = resolve));
    const send = (message) => stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const lines = createInterface(stdin).on('close', () => exit(0));
    lines.on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      if (method === 'initialize') return send({ id, result: { protocolVersion: 1 } });
      if (method === 'session/new') return send({ id, result: { sessionId: 'new' } });
      if (method !== 'session/prompt') return send({ id, error: { code: -32601, message: `No ${method}` } });
      prompts.push(params.prompt.at(-1).text);
      const turn = turns.shift();
      if (typeof turn === 'number') return exit(turn);
      if (turn.error) return send({ id, error: { code: 1, message: turn.error } });
      if (turn.complaint) return stderr.end(turn.complaint).on('end', () => exit(1));
      for (const update of turn.slice(0, -1)) send({ method: 'session/update', params: { sessionId: 'new', update } });
      return send({ id, result: { stopReason: turn.at(-1) } });
    });
    return { stdin, stdout, stderr, exited, kill: () => exit(137) };
  }
  const { answer } = acpAgent({ name: 'acp', launchFor: () => ({ argv: [], env: {} }) }).start({
    ...{ prompt: { whole: 'Whole', resumed: 'Resumed' }, rules: '', conversation: null, spawn },
    emit: (event) => events.push(event),
    onConversation: (conversation) => conversations.push(conversation),
    throwIfModelFailed() {},
    mask: (text) => text.replaceAll(SECRET, '[masked]'),
    signal: new AbortController().signal,
    ...changes,
  });
  return { answer, events, prompts, conversations };
}

test.each([
  ['refuses', [[chunk('No.'), 'refusal']], /refusal/],
  ['runs out of tokens', [[chunk('Half'), 'max_tokens']], /max_tokens/],
  ['says nothing twice', [['end_turn'], ['end_turn']], /no answer/],
  ['exits with 0 in mid-turn', [0], /gave no answer/],
])('an agent that %s has failed', async (_, turns, message) => {
  await expect(start(turns).answer).rejects.toMatchObject({
    code: 'agent-failed',
    message: expect.stringMatching(message),
  });
});

test.each([
  ['an error', { error: `${'.'.repeat(980)} ${SECRET} ${'.'.repeat(50)}` }],
  ['its last words', { complaint: `${'.'.repeat(50)} ${SECRET} ${'.'.repeat(980)}` }],
])('a secret where %s is cut short leaves no part behind', async (_, turn) => {
  const { message } = await start([turn]).answer.catch((error) => error);
  expect(message).toContain('[masked]');
  expect(message).not.toMatch(/horse|battery/);
});

test('an endless message is not split within a line', async () => {
  const { answer } = start([[chunk(`${'.'.repeat(1_000_000)}\ncorrect horse`), chunk(' battery staple'), 'end_turn']]);
  expect(await answer).toBe(SECRET);
});

test("one that gives the model's error as its answer has failed", async () => {
  const throwIfModelFailed = () => {
    throw modelFailure(429);
  };
  const { answer } = start([[chunk('Error 429'), 'end_turn']], { throwIfModelFailed });
  await expect(answer).rejects.toMatchObject({ code: 'model-rate-limited' });
});

test('a model that it cannot take fails the run, and is not replaced by another', async () => {
  await expect(start([], { model: 'other' }).answer).rejects.toThrow('session/set_model');
});

test('a conversation that it cannot load starts afresh, fragments make one message, and its cost is heard', async () => {
  const cost = { sessionUpdate: 'usage_update', used: 1, size: 2, cost: { amount: 0.5, currency: 'USD' } };
  const turns = [['end_turn'], [chunk('Do'), cost, chunk('ne.'), 'end_turn']];
  const { answer, events, prompts, conversations } = start(turns, { conversation: { id: 'old', costUsd: 1 } });
  expect(await answer).toBe('Done.');
  expect(prompts).toEqual(['Whole', expect.stringContaining('without a word')]);
  expect(events.filter(({ type }) => type === 'message')).toEqual([{ type: 'message', role: 'agent', text: 'Done.' }]);
  expect(conversations.at(-1)).toEqual({ id: 'new', costUsd: 0.5 });
});
