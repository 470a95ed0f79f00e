import type { PushToken } from '@slipway/contract/runner-protocol';

/** A fetch or push must not outlast its token. */
const SPARE_MS = 15 * 60_000;

/** The short-lived tokens of projects that use a GitHub App. Each is asked for when git needs it, and kept in memory. */
export class PushTokens {
  private readonly known = new Map<string, { token: string; until: number }>();

  constructor(private readonly ask: (folder: string) => Promise<PushToken>) {}

  async get(folder: string): Promise<string> {
    const known = this.known.get(folder);
    // The wall clock, since that goes on while a laptop sleeps.
    const now = Date.now();
    if (known && now < known.until) return known.token;
    const { token, validMs } = await this.ask(folder);
    this.known.set(folder, { token, until: now + validMs - SPARE_MS });
    return token;
  }

  /** For when projects have changed. */
  forget(): void {
    this.known.clear();
  }
}
