import type { Actor } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import { allowsProject } from '@slipway/contract/offer';
import type { Context } from '../context.ts';
import { findRunner } from './control.ts';
import type { OnlineRunner } from './fleet.ts';
import { mayWorkOn, type Member } from './roster.ts';

const noneOnline = (message: string): SlipwayError =>
  new SlipwayError({
    code: 'runner-offline',
    message,
    nextStep: 'Start one with `slipway up` or `slipway runner start`, or add one with `slipway runner invite`.',
  });

/** An online runner that may read the project, with the preferred one first. */
export function findRunnerFor(
  context: Context,
  project: { name: string; runnerId: string | null },
  preferredId: string | null = context.localRunnerId,
): OnlineRunner | undefined {
  const able = context.fleet.all().filter(({ id }) => mayWorkOn(context, id, project));
  return able.find(({ id }) => id === preferredId) ?? able[0];
}

export function runnerFor(...[context, project, preferredId]: Parameters<typeof findRunnerFor>): OnlineRunner {
  const runner = findRunnerFor(context, project, preferredId);
  if (!runner) throw noneOnline(`No runner that works on ${project.name} is online.`);
  return runner;
}

/**
 * The runners to try a new project on, best first. A path is looked for only on the person's own machines, and on one
 * whose owner has named the project in runner.yml: nobody else may have a machine's folders read.
 */
export async function runnersToAddOn(
  context: Context,
  actor: Actor,
  wanted: { name: string; isPath: boolean; runner?: string },
): Promise<OnlineRunner[]> {
  const { roster, fleet, localRunnerId } = context;
  const isOwn = ({ id, ownerId }: Member): boolean =>
    ownerId === actor.id || (id === localRunnerId && actor.role === 'admin');
  const isWilling = (member: Member): boolean =>
    wanted.isPath && !isOwn(member)
      ? (member.offer.projects?.includes(wanted.name) ?? false)
      : allowsProject(member.offer.projects, wanted.name);

  const named = wanted.runner === undefined ? undefined : await findRunner(context, wanted.runner);
  if (named && !isWilling(named)) {
    throw new SlipwayError({
      code: 'forbidden',
      message: `The runner ${named.name} does not take the project ${wanted.name}.`,
      nextStep: 'Its owner can list that name under `projects` in its runner.yml.',
    });
  }
  const rank = (member: Member): number => (member.id === localRunnerId ? 0 : isOwn(member) ? 1 : 2);
  const runners = (named ? [named] : roster.all().filter(isWilling))
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ id, mode }) => (mode === 'removed' ? [] : (fleet.find(id) ?? [])));
  if (runners.length > 0) return wanted.isPath ? runners : runners.slice(0, 1);
  if (named) throw noneOnline(`The runner ${named.name} is offline.`);
  throw noneOnline(
    wanted.isPath
      ? 'No runner of yours is online to read that path.'
      : `No runner that takes ${wanted.name} is online.`,
  );
}
