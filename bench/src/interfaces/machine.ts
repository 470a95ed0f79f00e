import { createRemote } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { repeat } from '../measure/time.ts';
import { commandProbe } from './cli.ts';
import { compare, SCALE, type Gap, type Probe } from './gaps.ts';

const ROUNDS = 5;
/** The scale multiplies each. */
const USUAL = { files: 1000, editedFiles: 5, worktrees: 3, characters: 200 };
const TOOLS = ['open_worktree', 'sync_worktree', 'push_branch', 'remove_worktree', 'ask_person'];

/** Edits, commits, and calls the hook and each tool. It prints a line for each call: its name, seconds and bytes. */
const agentScript = (scale: number): string => `set -e
  text=$(printf 'x%.0s' $(seq ${USUAL.characters * scale}))
  post() {
    curl -fsS -o /tmp/reply -w "timed $1 %{time_total} %{size_download}\\n" "$2" -d "$3" \\
      -H content-type:application/json -H accept:application/json,text/event-stream
    if grep '"isError":true\\|"error"' /tmp/reply; then exit 1; fi
  }
  for round in $(seq 0 ${ROUNDS}); do
    for file in $(git ls-files | head -n ${USUAL.editedFiles * scale}); do echo "// $round" >> $file; done
    git commit -qam "Round $round"
    post hook "\${SLIPWAY_MCP_URL%/mcp}/hook" '{"tool_input": {"command": "echo '$text'"}}'
    for tool in ${TOOLS.join(' ')}; do
      post $tool "$SLIPWAY_MCP_URL" '{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
        "params": {"name": "'$tool'", "arguments": {"question": "'$text'"}}}'
    done
  done`;

type Machine = Awaited<ReturnType<typeof startMachine>>;

async function startMachine(scale: number) {
  const slipway = await startSlipway();
  async function addProject(name: string, count: number) {
    const files = Array.from({ length: count }, (_, file) => [`src/${file % 100}/${file}.ts`, `// ${file}\n`] as const);
    await slipway.api('POST /projects', {
      body: { source: (await createRemote(Object.fromEntries(files))).remote, name },
    });
    return async (command: string): Promise<string> => {
      const { key } = await slipway.api('POST /tickets', { body: { project: name, title: 'Work', command } });
      const { error } = await slipway.waitFor(key);
      if (error) throw new Error(error.message);
      return key;
    };
  }
  return { ...slipway, scale, key: '', addProject };
}

/** Resolves to the calls, by name and in order. */
async function callTools(machine: Machine) {
  const { scale } = machine;
  const work = await machine.addProject('wide', USUAL.files * scale);
  const lines = (await machine.transcript(await work(agentScript(scale)))).flatMap(({ event }) =>
    event.type === 'output' ? [...event.text.matchAll(/^timed (\w+) (\S+) (\d+)$/gm)] : [],
  );
  return lines.map(([, name, seconds, bytes]) => ({ name, ms: Number(seconds) * 1000, bytes: Number(bytes) }));
}

const callProbe =
  (wanted: string): Probe<Awaited<ReturnType<typeof callTools>>> =>
  async (calls, round) =>
    calls.filter(({ name }) => name === wanted)[round] ?? Promise.reject(new Error('The agent did not get that far.'));

/** What needs a real runner, with git and the sandbox. */
export async function compareMachines(): Promise<Gap[]> {
  const [usual, large] = await Promise.all([startMachine(1), startMachine(SCALE)]);
  try {
    for (const machine of [usual, large]) {
      const work = await machine.addProject('small', 10);
      await repeat(USUAL.worktrees * machine.scale, async () => (machine.key = await work('date > stamp')));
    }
    const commands = ['worktree list', 'worktree show KEY', 'sweep --dry-run'].map(
      (command) => [`\`slipway ${command}\`, on a real runner`, commandProbe(command)] as const,
    );
    const listed = await compare({ usual, large }, Object.fromEntries(commands), ROUNDS);
    const calls = { usual: await callTools(usual), large: await callTools(large) };
    const probes = [...TOOLS, 'hook'].map((name) => [`An agent's \`${name}\``, callProbe(name)] as const);
    return [...listed, ...(await compare(calls, Object.fromEntries(probes), ROUNDS))];
  } finally {
    await Promise.all([usual.stop(), large.stop()]);
  }
}
