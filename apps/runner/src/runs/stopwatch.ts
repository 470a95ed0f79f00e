import type { StartReport } from '@slipway/contract/work';

/** Times the steps of a run's start, one after another. */
export class Stopwatch {
  readonly steps: StartReport['steps'] = [];

  constructor(private since: number) {}

  lap(name: string): void {
    const now = performance.now();
    this.steps.push({ name, ms: Math.round((now - this.since) * 10) / 10 });
    this.since = now;
  }
}
