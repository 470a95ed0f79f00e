export const AGENT_NAMES = ['claude-code', 'codex', 'opencode', 'gemini'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** `acp` is the command that starts any other agent that speaks the Agent Client Protocol. */
export type AgentChoice = AgentName | { acp: string } | { command: string };

const TITLES: Record<string, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  opencode: 'opencode',
  gemini: 'Gemini CLI',
  acp: 'ACP agent',
  command: 'Command',
};

export const agentTitleOf = (kind: string): string => TITLES[kind] ?? kind;

export interface AgentWithModel {
  agent: AgentChoice;
  /** Undefined leaves it to the agent. */
  model: string | undefined;
}

const isSameAgent = (one: AgentChoice, other: AgentChoice): boolean => JSON.stringify(one) === JSON.stringify(other);

type Layer = { agent?: AgentChoice | null; model?: string | null } | undefined;

/** The most specific layer comes first. A model that was named for one agent is never given to another. */
export function chooseAgent(...layers: [...Layer[], Layer & { agent: AgentChoice }]): AgentWithModel {
  const [last, ...others] = layers.toReversed() as [Layer & { agent: AgentChoice }, ...Layer[]];
  return others.reduce<AgentWithModel>(
    (general, layer) => {
      const agent = layer?.agent ?? general.agent;
      return { agent, model: layer?.model ?? (isSameAgent(agent, general.agent) ? general.model : undefined) };
    },
    { agent: last.agent, model: last.model ?? undefined },
  );
}
