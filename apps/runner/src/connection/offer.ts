import { AGENT_NAMES } from '@slipway/contract/agent-choice';
import { SlipwayError } from '@slipway/contract/errors';
import { allowsProject, COMMAND_KINDS, findMismatch, type Mismatch, type Offer } from '@slipway/contract/offer';
import type { Assignment, ProjectAccess } from '@slipway/contract/runner-protocol';
import type { Diagnosis } from '@slipway/contract/work';
import type { OwnerSettings } from '@slipway/project/owner-settings';
import type { Projects } from '../projects/projects.ts';

type Choices = Pick<OwnerSettings, 'labels' | 'projects' | 'people'>;

export function offerOf(choices: Choices, diagnoses: readonly Diagnosis[], warm: string[]): Offer {
  const statusOf = (agent: string) => diagnoses.find(({ name }) => name === agent)?.status ?? 'missing';
  // An agent's only note is that it uses its owner's login, which it can read, and whose allowance it spends.
  const usesLogin = AGENT_NAMES.some((agent) => statusOf(agent) === 'note');
  const { labels, projects = null, people = usesLogin ? 'owner' : 'everyone' } = choices;
  return {
    agents: [...AGENT_NAMES.filter((agent) => statusOf(agent) !== 'missing'), ...COMMAND_KINDS],
    sandbox: process.platform === 'linux' ? 'bubblewrap' : 'sandbox-runtime',
    labels,
    projects,
    people: people === 'everyone' ? null : people === 'owner' ? [] : people,
    warm,
  };
}

export async function readOffer(choices: Choices, diagnoses: readonly Diagnosis[], projects: Projects): Promise<Offer> {
  const warm: string[] = [];
  for (const project of await projects.all()) {
    const { latestPlan: plan, layers, access } = project;
    const recipe = plan && project.recipeFor(plan);
    const stamps = recipe ? await layers.list().catch(() => []) : [];
    if (plan && (!recipe || stamps.some(({ stamp }) => stamp.recipe === recipe.digest))) warm.push(access.name);
  }
  return offerOf(choices, diagnoses, warm);
}

/** A project that the owner has not chosen is neither fetched nor set up ahead. Its worktrees are still looked after. */
export const withinOffer = (offer: Offer, access: ProjectAccess): ProjectAccess =>
  allowsProject(offer.projects, access.name) ? access : { ...access, isRemoved: true };

const SETTING: Record<Mismatch, string> = { project: 'projects', person: 'people', labels: 'labels', agent: 'agent' };

/** The server should never send such a run. The owner's choices hold even if it does. */
export function refuseUnlessOffered(offer: Offer, ownerId: string | null, { project, ticket }: Assignment): void {
  const mismatch = findMismatch(offer, ownerId, { project: project.name, owner: ticket.owner, labels: ticket.labels });
  if (!mismatch) return;
  throw new SlipwayError({
    code: 'runner-declined',
    message: `The runner declined ${ticket.key}, because of \`${SETTING[mismatch]}\` in its runner.yml.`,
    nextStep: 'Retry the ticket, or ask the owner of that machine to change the setting.',
  });
}
