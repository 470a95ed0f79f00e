import path from 'node:path';
import { readJson, sendText, type Handler } from '@slipway/project/door/http';
import { isWithin } from '@slipway/system/folders';
import { z } from 'zod';

const callSchema = z.object({
  tool_input: z.object({
    command: z.string().optional(),
    file_path: z.string().optional(),
    notebook_path: z.string().optional(),
  }),
});

/** At the start of a command's first line only: further down it may be a commit message or a document. */
const NEEDS_THE_REMOTE =
  /^(?:[^"'\n]*(?:&&|\|\||;)\s*)?(git (?:push|pull|fetch)(?: +(?:-\S+|origin|HEAD)\b| *(?:$|[;&|]|2>))|gh pr (?:create|merge)\b)/;

/** Help needs no remote, and a repository in another folder has its own. */
const IS_LOCAL = /\s(--help|-h)\b|\bcd +(?!\/slipway\/tree\b)[/~$]/;
const JUDGED_CHARACTERS = 2000;

/** Explains, before the attempt, what the sandbox would refuse with a puzzling error. It is advice, not a boundary. */
export function adviseOn(
  { tool_input: input }: z.infer<typeof callSchema>,
  writable: readonly string[],
): string | undefined {
  const [firstLine = ''] = (input.command ?? '').trim().slice(0, JUDGED_CHARACTERS).split('\n');
  if (NEEDS_THE_REMOTE.test(firstLine) && !IS_LOCAL.test(firstLine)) {
    return 'The sandbox cannot reach the code host. Use the tool sync_worktree to take in changes, and push_branch to push. Slipway opens the pull request.';
  }
  const file = input.file_path ?? input.notebook_path;
  if (file && path.isAbsolute(file) && !writable.some((folder) => isWithin(path.normalize(file), folder))) {
    return `${file} is outside this ticket's worktree. You can write only in ${writable.join(', ')}.`;
  }
  return undefined;
}

export const hookHandler =
  (writable: readonly string[]): Handler =>
  async (request, response) => {
    const advice = adviseOn(callSchema.parse(await readJson(request)), writable);
    if (advice) sendText(response, 403, advice);
    else response.writeHead(204).end();
  };
