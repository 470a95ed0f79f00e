import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { AgentTask, Conversation } from '@slipway/agents/agent';
import { claudeCode } from '@slipway/agents/claude-code/claude-code';
import type { RunEvent } from '@slipway/contract/events';
import { serveDoor } from '@slipway/project/door/serve-door';
import { Transcript } from '@slipway/project/transcript';
import { openSandboxes } from '@slipway/sandbox/open-sandboxes';
import { KnownSecrets } from '@slipway/system/secrets';
import { claudeCodeFolder } from '@slipway/testkit/agent-clis';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { startScriptedModel, type Script } from '@slipway/testkit/scripted-model';
import { SYSTEM_PATH } from '@slipway/testkit/slipway';
import { onTestFinished, vi } from 'vitest';
import { rulesWith } from '../../../packages/project/test/door.ts';
import { KEY, openGateway } from '../../../packages/project/test/gateway.ts';
import { hookHandler } from '../src/door/hook.ts';

interface Changes extends Partial<AgentTask> {
  text?: string;
  /** Changes the command, as a control does to take a guard away. */
  rewrite?: (argv: readonly string[]) => readonly string[];
}

/** The real CLI in a real sandbox, behind a door, with no server and no worktree. */
export async function openRig(script: Script, files: Record<string, string> = {}) {
  const folder = await temporaryFolder();
  const PATH = `${claudeCodeFolder()}:${SYSTEM_PATH}`;
  vi.stubEnv('PATH', PATH);
  const mounts = ['tree', 'home', 'given'].map((part) => {
    mkdirSync(path.join(folder, part));
    return { source: path.join(folder, part), target: `/slipway/${part}`, writable: part !== 'given' };
  });
  const inTree = (name: string) => path.join(folder, 'tree', name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(inTree(name)), { recursive: true });
    writeFileSync(inTree(name), content);
  }
  const env = { PATH, HOME: await temporaryFolder() };
  const sandboxes = await openSandboxes({ folder: path.join(folder, 'sandbox'), env, mounts: [], privateHosts: [] });
  const keeper = await sandboxes.startKeeper();
  const [door, model] = await Promise.all([keeper.door(), startScriptedModel({ apiKey: KEY, script })]);
  const routes = { ...(await openGateway(model.url)).routes, hook: hookHandler(['/slipway/tree']) };
  const stopServing = serveDoor(door, { routes, rules: () => rulesWith({}), onDenial() {} });
  onTestFinished(async () => {
    stopServing();
    await Promise.all([keeper.close(), model.close()]);
  });

  const events: RunEvent[] = [];
  const conversations: Conversation[] = [];
  const transcript = new Transcript(new KnownSecrets(), (written) => events.push(...written));
  const start = ({ text = 'Do it', rewrite = (argv) => argv, ...changes }: Changes = {}) =>
    claudeCode.start({
      prompt: { whole: text, resumed: `Again: ${text}` },
      rules: 'Rules',
      conversation: null,
      isKept: true,
      cwd: '/slipway/tree',
      mask: (text) => text,
      onTokens() {},
      throwIfModelFailed() {},
      model: undefined,
      budgetUsd: 10,
      access: { kind: 'gateway', urls: { anthropic: `${door.url}/anthropic` } },
      toolsUrl: `${door.url}/mcp`,
      hookUrl: `${door.url}/hook`,
      personalFolder: undefined,
      spawn: (_, argv, own) =>
        keeper
          .sandbox({ mounts, cwd: '/slipway/tree', network: 'keeper', hidden: [] })
          .run(rewrite(argv), { HOME: '/slipway/home', SHELL: '/bin/bash', ...own }),
      give(name, content) {
        writeFileSync(path.join(folder, 'given', name), content);
        return `/slipway/given/${name}`;
      },
      emit: (event) => transcript.emit(event),
      follow: (stream) => transcript.follow(stream, 'agent'),
      onConversation: (conversation) => conversations.push(conversation),
      signal: new AbortController().signal,
      ...changes,
    });
  const last = () => model.requests.findLast(({ conversation }) => conversation)?.conversation;
  return { start, last, model, door, events, conversations, inTree };
}
