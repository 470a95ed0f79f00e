import type { RunnerMode } from '@slipway/contract/api/runners';
import { AGENT_KINDS, allowsProject, offerSchema, type Offer } from '@slipway/contract/offer';
import type { Database, RunnerRow } from '@slipway/store/database';
import { takeTurns } from '@slipway/system/tasks';
import type { Context } from '../context.ts';
import type { Candidate } from '../dispatch/eligibility.ts';

const RELOAD_MS = 30_000;

export interface RosterTopics {
  /** That runner's row has changed. */
  roster: string;
  fullProjects: number[];
}

export interface Member {
  id: string;
  name: string;
  ownerId: string | null;
  mode: RunnerMode;
  /** It has been out of reach for the grace period. */
  isAway: boolean;
  slots: number;
  offer: Offer;
}

/** What the runner offers, within what it was invited for. */
export function offerOf(row: Pick<RunnerRow, 'offer' | 'invitedFor'>): Offer {
  const offer = offerSchema.parse(row.offer);
  const invitedFor = row.invitedFor as string[] | null;
  return { ...offer, projects: invitedFor?.filter((name) => allowsProject(offer.projects, name)) ?? offer.projects };
}

/** Each server's copy of the runners in the database, online or not, so that filing and dispatch need not read them. */
export class Roster {
  /** By id, the projects that were at their limit after the last dispatch pass. It only explains waits. */
  fullProjects: readonly number[] = [];
  readonly #db: Database;
  readonly #members = new Map<string, Member>();
  /** So that an older read never lands on a newer one. */
  readonly #inTurn = takeTurns();

  constructor(db: Database) {
    this.#db = db;
  }

  all(): Member[] {
    return [...this.#members.values()];
  }

  find(id: string): Member | undefined {
    return this.#members.get(id);
  }

  /** One runner, or all. */
  reload(id?: string): Promise<void> {
    return this.#inTurn(async () => {
      const rows = await this.#db.runner.findMany({ where: { id }, omit: { diagnoses: true, storage: true } });
      for (const { offer, invitedFor, ...row } of rows) {
        this.#members.set(row.id, { ...row, offer: offerOf({ offer, invitedFor }) });
      }
    });
  }
}

/** Every runner, with whether it is connected now. */
export function candidatesOf({ roster, fleet }: Pick<Context, 'roster' | 'fleet'>): Candidate[] {
  const members = roster.all();
  // With no other runner to wait for, a ticket whose agent is missing should fail at once and say what to install.
  const isAlone = members.filter(({ mode }) => mode !== 'removed').length === 1;
  return members.map((member) => {
    const online = fleet.find(member.id);
    const offer = isAlone ? { ...member.offer, agents: AGENT_KINDS } : member.offer;
    return {
      ...member,
      offer,
      isOnline: !!online,
      diagnoses: online?.diagnoses ?? [],
      busySlots: online?.busySlots ?? 0,
    };
  });
}

/** Only then does a runner get the project's token and secrets. */
export function mayWorkOn(
  { roster }: Context,
  runnerId: string,
  project: { name: string; runnerId: string | null },
): boolean {
  const member = roster.find(runnerId);
  if (!member || member.mode === 'removed' || (project.runnerId ?? runnerId) !== runnerId) return false;
  return allowsProject(member.offer.projects, project.name);
}

/** Follows every write to a runner's row. */
export async function announceRunner({ roster, cluster, signals, live }: Context, id: string): Promise<void> {
  await roster.reload(id);
  cluster.tellOthers('roster', id);
  signals.emit('dispatch');
  live.publish({ type: 'runners' });
}

export async function followRoster({ roster, cluster, signals, background }: Context): Promise<void> {
  const reload = (id?: string): void =>
    background.start('read the runners', () => roster.reload(id).then(() => signals.emit('dispatch')));
  cluster.on('roster', (id) => reload(id));
  cluster.on('fullProjects', (ids) => (roster.fullProjects = ids));
  // A broadcast can be lost.
  cluster.on('resumed', () => reload());
  background.every(RELOAD_MS, () => reload());
  await roster.reload();
}
