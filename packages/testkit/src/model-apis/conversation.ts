export interface ToolResult {
  /** The name of the tool that was called. */
  name: string;
  text: string;
  isError: boolean;
}

export interface Conversation {
  model: string;
  /** The system prompt, and the context that the CLI adds to messages, such as CLAUDE.md. */
  system: string;
  /** What people wrote, oldest first. */
  prompts: string[];
  /** The last of `prompts`. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  toolResults: ToolResult[];
  /** The number of assistant turns since the last prompt. */
  turn: number;
}

/** One piece of a request, whichever API it came by. Pieces of the model's that follow each other are one turn. */
export type Piece =
  | { kind: 'system' | 'user'; text: string }
  | { kind: 'model'; call?: { id: string; name: string } }
  | { kind: 'result'; id: string; text: string; isError: boolean };

const ADDED_CONTEXT =
  /^\s*(<(system-reminder|slipway-rules|environment_context|session_context|turn_aborted)>|# AGENTS\.md instructions)/;

export function readConversation(model: string, tools: string[], pieces: readonly Piece[]): Conversation {
  const context: string[] = [];
  const prompts: string[] = [];
  const toolResults: ToolResult[] = [];
  const calledTools = new Map<string, string>();
  let turn = 0;
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === 'model') {
      if (pieces[index - 1]?.kind !== 'model') turn++;
      if (piece.call) calledTools.set(piece.call.id, piece.call.name);
    } else if (piece.kind === 'result') {
      toolResults.push({ name: calledTools.get(piece.id) ?? '', text: piece.text, isError: piece.isError });
    } else if (piece.kind === 'system' || ADDED_CONTEXT.test(piece.text)) {
      context.push(piece.text);
    } else {
      prompts.push(piece.text);
      turn = 0;
    }
  }
  return { model, system: context.join('\n'), prompts, prompt: prompts.at(-1) ?? '', tools, toolResults, turn };
}
