import { takeTurns } from '@slipway/system/tasks';

/**
 * A request's cost is known only at its end. So requests run side by side only while the budget would cover the most
 * that those under way could cost, and it is passed by one request at most.
 */
export class Budget {
  private readonly reserved = new Set<{ usd: number }>();
  private readonly inTurn = takeTurns();
  private onSettled = (): void => {};

  constructor(
    private readonly limitUsd: number,
    public spentUsd: number,
  ) {}

  /**
   * Waits for room, and only then has the request read, so that waiting ones take no memory. Undefined once the budget
   * is spent. Call `settle` once, with the true cost.
   */
  admit<Request extends { mostUsd: number }>(
    read: () => Promise<Request>,
  ): Promise<(Request & { settle(usd: number): void }) | undefined> {
    return this.inTurn(async () => {
      while (this.reserved.size > 0 && !this.hasRoom())
        await new Promise<void>((resolve) => (this.onSettled = resolve));
      if (!this.hasRoom()) return undefined;
      const request = await read();
      const reservation = { usd: request.mostUsd };
      this.reserved.add(reservation);
      const settle = (usd: number): void => {
        this.reserved.delete(reservation);
        this.spentUsd += usd;
        this.onSettled();
      };
      return { ...request, settle };
    });
  }

  private hasRoom(): boolean {
    return [...this.reserved].reduce((sum, { usd }) => sum + usd, this.spentUsd) < this.limitUsd;
  }
}
