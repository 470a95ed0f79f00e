import { agentKindOf } from '@slipway/contract/offer';
import type { Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets } from '../projects/view.ts';
import type { Line } from './decide.ts';
import { isOpen, mismatchOf, type Candidate } from './eligibility.ts';

const LOOKUP_EVERY_MS = 10_000;

/** `.slipway.yml` may name another agent than the server's settings do, and only a runner can read it. */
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
      this.#context.background.start("read a project's agent", () => this.#lookUp(projectId, reader.id));
    }
  }

  async #lookUp(id: number, runnerId: string): Promise<void> {
    const { db, fleet, signals } = this.#context;
    const row = await db.project.findUniqueOrThrow({ where: { id }, include: withSecrets });
    const project = await accessTo(this.#context, row, runnerId);
    const { values, sources } = await fleet.require(runnerId).call('readSettings', { project });
    const repositoryAgent = sources.agent === 'repository' ? agentKindOf(values.agent) : null;
    if (repositoryAgent === row.repositoryAgent) return;
    await db.project.update({ where: { id }, data: { repositoryAgent } });
    signals.emit('dispatch');
  }
}
