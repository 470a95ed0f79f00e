import type { Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { TicketChange } from '../tickets/change.ts';
import { ANY_RUNNER } from './decide.ts';
import { askGates, type Gate, type GatedTicket, type Verdict, type Wait } from './gates.ts';
import { GATED_COLUMNS } from './statements.ts';

const WOKEN_AT_ONCE = 32;

async function storeWait(db: Transaction, { topic, problem, until }: Wait): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Wait" (topic, problem, until) VALUES (${topic}, ${{ ...problem }}::jsonb, ${until ?? null}::timestamp)
    ON CONFLICT (topic) DO UPDATE SET problem = excluded.problem, until = excluded.until`;
}

/** For a ticket that this change leaves queued. The wait ends with any change that takes it out of the queue. */
export async function makeWait({ tx, update }: TicketChange, wait: Wait): Promise<void> {
  await storeWait(tx, wait);
  update({ waitTopic: wait.topic });
}

/** Takes tickets out of their lanes, where dispatch no longer reads them. Returns how many. */
export async function setAside({ db, live }: Context, verdicts: ReadonlyMap<number, Verdict>): Promise<number> {
  const byTopic = new Map<string, { wait: Wait; ids: number[] }>();
  for (const [id, wait] of verdicts) {
    if (typeof wait !== 'object') continue;
    if (!byTopic.has(wait.topic)) byTopic.set(wait.topic, { wait, ids: [] });
    byTopic.get(wait.topic)?.ids.push(id);
  }
  let count = 0;
  for (const { wait, ids } of byTopic.values()) {
    await storeWait(db, wait);
    const moved = await db.$queryRaw<{ key: string }[]>`
      UPDATE "Ticket" SET lane = NULL, "waitTopic" = ${wait.topic}
      WHERE id = ANY(${ids}::int[]) AND coalesce(lane, "waitTopic") IS NOT NULL RETURNING key`;
    for (const { key } of moved) live.publish({ type: 'ticket', key });
    count += ids.length;
  }
  return count;
}

/** Puts waiting tickets before the gates again. Only the dispatcher calls this, so no wake-up can overtake a verdict. */
export class Waker {
  readonly #context: Context;
  readonly #gates: readonly Gate[];
  readonly #prefixes = new Set<string>();
  readonly #topics = new Set<string>();
  /** False only if no ticket waits, so that a wake-up then costs no query. */
  #mayHaveWaits = true;

  constructor(context: Context, gates: readonly Gate[]) {
    this.#context = context;
    this.#gates = gates;
  }

  get hasWork(): boolean {
    return this.#topics.size > 0 || (this.#mayHaveWaits && this.#prefixes.size > 0);
  }

  noteWait(): void {
    this.#mayHaveWaits = true;
  }

  ask(prefix: string): void {
    this.#prefixes.add(prefix);
  }

  /** Asks for every topic whose time has come, and says when the next one's will. */
  async askForDue(): Promise<Date | undefined> {
    this.#mayHaveWaits = false;
    const waits = await this.#context.db.wait.findMany({
      select: { topic: true, until: true },
      orderBy: { until: 'asc' },
    });
    this.#mayHaveWaits ||= waits.length > 0;
    const now = new Date();
    for (const { topic, until } of waits) if (!until || until <= now) this.#topics.add(topic);
    return waits.find(({ until }) => until && until > now)?.until ?? undefined;
  }

  /** Wakes the front of each topic that was asked for. One that may have more to give stays asked for. */
  async wake(): Promise<void> {
    for (const startsWith of take(this.#prefixes)) {
      const waits = await this.#context.db.wait.findMany({ where: { topic: { startsWith } }, select: { topic: true } });
      for (const { topic } of waits) this.#topics.add(topic);
    }
    for (const topic of take(this.#topics)) if (await this.#wakeFront(topic)) this.#topics.add(topic);
  }

  // It stops at the first ticket that must go on waiting, so the cost does not grow with those behind it.
  async #wakeFront(topic: string): Promise<boolean> {
    const { db, live } = this.#context;
    const front = await db.$queryRaw<GatedTicket[]>`
      SELECT ${GATED_COLUMNS}, (SELECT settings FROM "Project" WHERE id = "projectId")
      FROM "Ticket" ticket WHERE "waitTopic" = ${topic} ORDER BY priority, ticket.id LIMIT ${WOKEN_AT_ONCE}`;
    const verdicts = await askGates(this.#gates, front);
    await setAside(this.#context, verdicts);
    const ids = front.filter(({ id }) => !verdicts.has(id)).map(({ id }) => id);
    if (ids.length > 0) {
      const woken = await db.$queryRaw<{ key: string }[]>`
        UPDATE "Ticket" SET "waitTopic" = NULL, lane = coalesce("runnerId", ${ANY_RUNNER})
        WHERE id = ANY(${ids}::int[]) AND "waitTopic" IS NOT DISTINCT FROM ${topic} RETURNING key`;
      for (const { key } of woken) live.publish({ type: 'ticket', key });
    }
    if ([...verdicts.values()].some((verdict) => verdict === 'later' || verdict?.topic === topic)) return false;
    if (front.length === WOKEN_AT_ONCE) return true;
    await db.wait.deleteMany({ where: { topic, tickets: { none: {} } } });
    return false;
  }
}

function take(names: Set<string>): string[] {
  const taken = [...names];
  names.clear();
  return taken;
}
