import { agentKindOf, type Demand } from '@slipway/contract/offer';
import { defaultSettings, type ProjectSettings } from '@slipway/contract/settings';
import type { Prisma, ProjectRow } from '@slipway/store/database';
import type { Need } from './eligibility.ts';

/** All about a ticket that limits where it runs. Tickets that agree in this wait in one line, and only its front is read. */
export interface StoredNeeds {
  project: string;
  ownerId: string;
  /** Null means the project's. */
  agent: string | null;
  labels: string[];
  /** The name of the runner that a person chose. */
  runner: string | null;
  isLocalBase: boolean;
}

export const encodeNeeds = ({ project, ownerId, agent, labels, runner, isLocalBase }: StoredNeeds): string =>
  JSON.stringify({ project, ownerId, agent, labels: [...new Set(labels)].sort(), runner, isLocalBase });

export const decodeNeeds = (text: string): Omit<StoredNeeds, 'project' | 'ownerId'> => ({
  agent: null,
  labels: [],
  runner: null,
  isLocalBase: false,
  ...(JSON.parse(text) as Partial<StoredNeeds>),
});

export const projectForNeed = {
  id: true,
  name: true,
  settings: true,
  runnerId: true,
  repositoryAgent: true,
  stepAgents: true,
} as const;

export const ticketForNeed = {
  needs: true,
  runnerId: true,
  owner: { select: { id: true, name: true } },
  project: { select: projectForNeed },
} satisfies Prisma.TicketSelect;

export interface NeedFacts {
  needs: string;
  runnerId: string | null;
  owner: Demand['owner'];
  project: Pick<ProjectRow, keyof typeof projectForNeed>;
}

export const stepAgentsOf = ({ steps }: Pick<ProjectSettings, 'steps'>): string[] =>
  [steps?.plan, steps?.review].flatMap((step) =>
    typeof step === 'object' && step.agent ? agentKindOf(step.agent) : [],
  );

export function needOf({ needs, runnerId, owner, project }: NeedFacts): Need {
  const { agent, labels, runner, isLocalBase } = decodeNeeds(needs);
  const settings = project.settings as ProjectSettings;
  return {
    project: project.name,
    owner,
    labels: [...new Set([...labels, ...(settings.runnerLabels ?? [])])],
    agent: agent ?? project.repositoryAgent ?? agentKindOf(settings.agent ?? defaultSettings.agent),
    stepAgents: (project.stepAgents as string[] | null) ?? stepAgentsOf(settings),
    home: runnerId,
    isTied: runner !== null || isLocalBase || project.runnerId !== null,
  };
}
