import { z } from 'zod';
import { AGENT_NAMES, type AgentChoice } from './agent-choice.ts';

export const labelSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][\w.:=-]{0,62}$/, 'Expected a label such as gpu or os=linux');

const names = z.array(z.string().max(200)).max(2000);

/** These need nothing installed that a runner could look for. */
export const COMMAND_KINDS = ['acp', 'command'];
export const AGENT_KINDS = [...AGENT_NAMES, ...COMMAND_KINDS];

/** What a runner can do, and what its owner lets it do. */
export const offerSchema = z.object({
  agents: names.default(AGENT_KINDS),
  sandbox: z.string().max(100).nullable().default(null),
  labels: names.default([]),
  /** By name. Null means all. */
  projects: names.nullable().default(null),
  /** Whose tickets it takes besides its owner's, by name. Null means everyone's. */
  people: names.nullable().default(null),
  /** The projects that it could start without building a layer. */
  warm: names.default([]),
});
export type Offer = z.infer<typeof offerSchema>;

export const personRefSchema = z.object({ id: z.string(), name: z.string() });

/** What a ticket asks of a runner. */
export interface Demand {
  project: string;
  owner: z.infer<typeof personRefSchema> | null;
  labels: readonly string[];
  /** Left out where it is not known yet. */
  agent?: string;
  /** Those that the project's settings name for its steps. */
  stepAgents?: readonly string[];
}

export type Mismatch = 'project' | 'person' | 'labels' | 'agent';

export const agentKindOf = (agent: AgentChoice): string =>
  typeof agent === 'string' ? agent : 'acp' in agent ? 'acp' : 'command';

export const allowsProject = (projects: readonly string[] | null, name: string): boolean =>
  projects?.includes(name) ?? true;

export const lackingAgent = ({ agents }: Offer, { agent, stepAgents = [] }: Demand): string | undefined =>
  [agent, ...stepAgents].find((kind) => kind !== undefined && !agents.includes(kind));

/** Why a runner will not take a ticket. The server asks before it dispatches, and the runner again before it starts. */
export function findMismatch(offer: Offer, runnerOwnerId: string | null, demand: Demand): Mismatch | undefined {
  const { project, owner, labels } = demand;
  if (!allowsProject(offer.projects, project)) return 'project';
  if (offer.people && !(owner && (owner.id === runnerOwnerId || offer.people.includes(owner.name)))) return 'person';
  if (!labels.every((label) => offer.labels.includes(label))) return 'labels';
  if (lackingAgent(offer, demand)) return 'agent';
  return undefined;
}
