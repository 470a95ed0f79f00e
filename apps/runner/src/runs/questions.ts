import { limits } from '@slipway/contract/limits';
import { z } from 'zod';
import type { Tool } from '../door/tool-server.ts';

/** Enough to commit, or for a call that was already on its way. */
const CALLS_AFTER_ASKING = 3;

const inputSchema = z.object({
  question: z
    .string()
    .trim()
    .min(1)
    .max(limits.questionCharacters)
    .describe('The question, with all that a person needs to answer it.'),
});

/** The agent has a question for a person. Its run ends, and the answer starts the next. */
export class Asked extends Error {
  constructor(readonly question: string) {
    super('The agent has a question.');
  }
}

/** What an agent asks in one turn. */
export class Questions {
  asked: Asked | undefined;
  private calls = 0;

  /** `stop` is for an agent that works on instead of waiting. */
  constructor(private readonly stop: (asked: Asked) => void) {}

  readonly tool: Tool = {
    description:
      'Asks the team a question that you cannot go on without. End your turn after it: your files are kept, and the answer resumes this conversation.',
    input: inputSchema.shape,
    call: async (input) => {
      const all = [this.asked?.question ?? [], inputSchema.parse(input).question].flat().join('\n\n');
      if (all.length > limits.questionCharacters)
        return { text: 'You have asked enough. End your turn.', isError: true };
      this.asked = new Asked(all);
      return {
        text: 'The question is sent when your turn ends. End it now, with no further tool call.',
        isError: false,
      };
    },
  };

  onToolCall(): void {
    if (this.asked && ++this.calls > CALLS_AFTER_ASKING) this.stop(this.asked);
  }
}
