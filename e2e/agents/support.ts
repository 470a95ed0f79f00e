import path from 'node:path';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { RunEvent } from '@slipway/contract/events';
import type { ProjectSettings } from '@slipway/contract/settings';
import { claudeCodeFolder } from '@slipway/testkit/agent-clis';
import { createRemote, type Files } from '@slipway/testkit/repositories';
import { fail, startScriptedModel, type Conversation, type Script } from '@slipway/testkit/scripted-model';
import { SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';

type NewTicket = RouteInput<'POST /tickets'>['body'];

export const PATH_WITH_CLAUDE = `${claudeCodeFolder()}${path.delimiter}${SYSTEM_PATH}`;

/** One model for many tickets. It tells them apart by the title in their first prompt. */
export async function startModel(apiKey: string) {
  const scripts = new Map<string, Script>();
  const model = await startScriptedModel({
    apiKey,
    script(conversation) {
      const [, title = ''] = /Task (\d+)\./.exec(conversation.prompts[0] ?? '') ?? [];
      return scripts.get(title)?.(conversation) ?? fail(400);
    },
  });
  const titleFor = (script: Script): string => `Task ${scripts.set(`${scripts.size}`, script).size - 1}.`;
  return {
    ...model,
    titleFor,
    /** Files a ticket whose agent follows the script. `seen` fills with what the model is sent. */
    async file(slipway: Slipway, project: string, script: Script, fields: Partial<NewTicket> = {}) {
      const seen: Conversation[] = [];
      const title = titleFor((conversation) => (seen.push(conversation), script(conversation)));
      const { key } = await slipway.api('POST /tickets', { body: { project, title, ...fields } });
      return { key, seen, results: () => seen.at(-1)?.toolResults ?? [] };
    },
  };
}
export type Model = Awaited<ReturnType<typeof startModel>>;

export async function addProject(slipway: Slipway, name: string, files?: Files, settings?: ProjectSettings) {
  const repository = await createRemote(files);
  await slipway.api('POST /projects', { body: { source: repository.remote, name } });
  if (settings) await slipway.api('PATCH /projects/:name', { params: { name }, body: { settings } });
  return repository;
}

export async function runCommand(slipway: Slipway, project: string, command: string) {
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'A command', command } });
  return slipway.waitFor(key);
}

export const eventsOf = async (slipway: Slipway, key: string): Promise<RunEvent[]> =>
  (await slipway.transcript(key)).map(({ event }) => event);

export const reply = (slipway: Slipway, key: string, text: string) =>
  slipway.api('POST /tickets/:key/reply', { params: { key }, body: { text } });
