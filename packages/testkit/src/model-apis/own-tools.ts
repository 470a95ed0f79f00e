import type { Block } from './dialect.ts';

type Call = Extract<Block, { type: 'tool_use' }>;
type Input = { command?: string; file_path?: string; content?: string };

const patchFor = ({ file_path: file, content = '' }: Input): string =>
  `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^(?!$)/gm, '+')}*** End Patch`;

/** Without a longer wait, Codex would return from a slow command while it still runs. */
const execInput = (cmd: string | undefined) => ({ cmd, yield_time_ms: 30_000 });

/** Codex's newer models have one tool, which runs JavaScript that calls the others. */
function asJavaScript({ name, input }: Call): string {
  const call = (tool: string, given: unknown): string => `(await tools.${tool}(${JSON.stringify(given)}))`;
  if (name === 'Bash') return `${call('exec_command', execInput((input as Input).command))}.output`;
  return name === 'Write' ? call('apply_patch', patchFor(input)) : `${call(name, input)}.content[0].text`;
}

/** Scripts name Claude Code's tools. This says the same in those that another agent offers. */
export function inOwnTools(call: Call, offered: readonly string[]): Call {
  if (offered.includes(call.name)) return call;
  if (offered.includes('exec')) {
    const source = `// @exec: {"yield_time_ms": 60000}\ntext(${asJavaScript(call)})`;
    return { ...call, name: 'exec', input: { source } };
  }
  const input: Input = call.input;
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(call.name) ?? [];
  const equivalents: Record<string, Record<string, object>> = {
    Bash: { exec_command: execInput(input.command), bash: input, run_shell_command: input },
    Write: {
      write: { filePath: input.file_path, content: input.content },
      write_file: input,
      exec_command: execInput(`apply_patch <<'END'\n${patchFor(input)}\nEND`),
    },
  };
  const choices = equivalents[call.name] ?? { [`${server}_${tool}`]: input, [`mcp_${server}_${tool}`]: input };
  const [name, own] = Object.entries(choices).find(([choice]) => offered.includes(choice)) ?? [call.name, input];
  return { ...call, name, input: own };
}
