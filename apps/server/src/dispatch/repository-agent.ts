import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '@slipway/contract/errors';
import { agentKindOf } from '@slipway/contract/offer';
import { Prisma } from '@slipway/store/database';
import { waitAtMost } from '../background.ts';
import type { Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets } from '../projects/view.ts';
import { candidatesOf } from '../runners/roster.ts';
import type { Line } from './decide.ts';
import { isOpen, mismatchOf, type Candidate } from './eligibility.ts';
import { needOf, stepAgentsOf, ticketForNeed } from './needs.ts';

const LOOKUP_EVERY_MS = 10_000;
const LOOKUP_WAIT_MS = 10_000;

/** `.slipway.yml` may name other agents than the server's settings do, and only a runner can read it. */
export class AgentLookups {
  readonly #context: Context;
  readonly #askedAt = new Map<number, number>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Asks for each project with tickets that a runner turns down only for their agent. */
  checkFor(lines: readonly Line[], runners: readonly Candidate[]): void {
    for (const { projectId, need } of lines) {
      if (Date.now() - (this.#askedAt.get(projectId) ?? 0) < LOOKUP_EVERY_MS) continue;
      const reader = runners.find(
        (one) => mismatchOf(one, need) === 'agent' && isOpen(one) && (!need.isTied || one.id === need.home),
      );
      if (!reader) continue;
      this.#askedAt.set(projectId, Date.now());
      this.#context.background.start("read a project's agents", () =>
        lookUpAgents(this.#context, projectId, reader.id),
      );
    }
  }
}

async function lookUpAgents(context: Context, id: number, runnerId: string): Promise<void> {
  const { db, fleet, signals } = context;
  const row = await db.project.findUniqueOrThrow({ where: { id }, include: withSecrets });
  const project = await accessTo(context, row, runnerId);
  const { values, sources } = await fleet.require(runnerId).call('readSettings', { project });
  const repositoryAgent = sources.agent === 'repository' ? agentKindOf(values.agent) : null;
  const stepAgents = sources.steps === 'repository' ? stepAgentsOf(values) : null;
  if (repositoryAgent === row.repositoryAgent && isDeepStrictEqual(stepAgents, row.stepAgents)) return;
  await db.project.update({ where: { id }, data: { repositoryAgent, stepAgents: stepAgents ?? Prisma.DbNull } });
  signals.emit('dispatch');
}

/**
 * A run that lacked an agent may have been placed without knowing of it. Once that is known, a retry and the project's
 * other tickets go elsewhere. Resolves to the error, which says so if they can.
 */
export async function learnFromFailure(
  context: Context,
  runnerId: string,
  runId: string,
  error: Problem,
): Promise<Problem> {
  const { db, background } = context;
  if (error.code !== 'agent-missing' && error.code !== 'agent-signed-out') return error;
  const runners = candidatesOf(context).filter(({ mode }) => mode !== 'removed');
  const own = runners.find(({ id }) => id === runnerId);
  const readTicket = () =>
    db.ticket.findFirst({ where: { runs: { some: { id: runId, runnerId } } }, select: ticketForNeed });
  const before = own && runners.length > 1 && (await readTicket());
  if (!before) return error;
  await waitAtMost(
    LOOKUP_WAIT_MS,
    background.run("read a project's agents", () => lookUpAgents(context, before.project.id, runnerId)),
  );

  const need = needOf((await readTicket()) ?? before);
  const other = runners.find((one) => one.mode === 'active' && one.slots > 0 && !mismatchOf(one, need));
  if (!other || need.isTied || !mismatchOf(own, need)) return error;
  return {
    ...error,
    nextStep: `Retry it. It then goes on with its work on a runner that has it, such as ${other.name}.`,
  };
}
