import type { SlipwayError } from '@slipway/contract/errors';
import type { Usage } from '@slipway/contract/usage';
import { takeTurns } from '@slipway/system/tasks';

/** What a run may still spend. */
export interface Account {
  /** Under the tightest of its budgets. */
  readonly leftUsd: number;
  /** Resolves once `leftUsd` knows what other runs have spent, or the server has taken too long to say. */
  catchUp(): Promise<void>;
  spend(usage: Usage): void;
  /** Names the tightest budget. */
  exhausted(): SlipwayError;
}

/**
 * A request's cost is known only at its end. So requests run side by side only while the budget would cover the most
 * that those under way could cost, and it is passed by one request at most.
 */
export class Budget {
  private readonly reserved = new Set<{ usd: number }>();
  private readonly inTurn = takeTurns();
  private onSettled = (): void => {};

  constructor(private readonly account: Account) {}

  /**
   * Waits for room, and only then has the request read, so that waiting ones take no memory. Undefined once the budget
   * is spent. Call `settle` once, with what it used.
   */
  admit<Request extends { mostUsd: number }>(
    read: () => Promise<Request>,
  ): Promise<(Request & { settle(usage: Usage | undefined): void }) | undefined> {
    return this.inTurn(async () => {
      await this.account.catchUp();
      while (this.reserved.size > 0 && !this.hasRoom())
        await new Promise<void>((resolve) => (this.onSettled = resolve));
      if (!this.hasRoom()) return undefined;
      const request = await read();
      const reservation = { usd: request.mostUsd };
      this.reserved.add(reservation);
      const settle = (usage: Usage | undefined): void => {
        this.reserved.delete(reservation);
        if (usage) this.account.spend(usage);
        this.onSettled();
      };
      return { ...request, settle };
    });
  }

  private hasRoom(): boolean {
    return [...this.reserved].reduce((sum, { usd }) => sum + usd, 0) < this.account.leftUsd;
  }
}
