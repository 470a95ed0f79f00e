import { closeSync, createReadStream, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '@slipway/contract/errors';
import type { RunEvent, TimedEvent } from '@slipway/contract/events';
import { MEBIBYTE } from '@slipway/contract/limits';
import { outcomeSchema, type Lease, type Outcome } from '@slipway/contract/runner-protocol';
import { ifExists, readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { takeTurns } from '@slipway/system/tasks';
import type { CallServer } from '../connection/link.ts';

/** Events gather this long before they are sent, so that a chatty agent costs few writes. */
const GATHER_MS = 50;
const BATCH_BYTES = MEBIBYTE / 2;
/** An outcome comes after all events, so a longer backlog would keep a run's end waiting, even a cancelled one's. */
const BACKLOG_BYTES = 8 * MEBIBYTE;
/** A server that takes longer over a batch counts as away. */
const PATIENCE_MS = 2000;

/**
 * One attempt's events and outcome, on disk until the server has them. So an outage costs no memory, a restart loses
 * nothing, and each event arrives once. Each line of the file is a time and the events of that moment.
 */
export class Journal {
  /** What has been appended since the journal was opened. */
  bytes = 0;
  private readonly folder: string;
  private descriptor: number | undefined;
  private sent = { bytes: 0, events: 0 };
  private sending: Promise<void> | undefined;
  private hasNews = false;
  private isDelivering = false;
  private isServerAway = false;
  private room: Promise<void> | undefined;
  private onBatchSent = (): void => {};
  private readonly inTurn = takeTurns();

  constructor(
    root: string,
    readonly lease: Lease,
    private readonly call: CallServer,
  ) {
    this.folder = path.join(root, `${lease.runId}@${lease.attempt}`);
  }

  static async list(root: string): Promise<Lease[]> {
    const names = (await ifExists(readdir(root))) ?? [];
    const leases = names
      .map((name) => name.split('@'))
      .map(([runId = '', attempt]) => ({ runId, attempt: Number(attempt) }));
    return leases.filter(({ attempt }) => attempt > 0).sort((a, b) => a.attempt - b.attempt);
  }

  append(events: readonly RunEvent[]): void {
    if (this.descriptor === undefined) {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.descriptor = openSync(this.eventsFile, 'a', 0o600);
    }
    // The leading line break ends a line that a crash or a full disk cut off.
    const line = Buffer.from(`\n${JSON.stringify([Date.now(), events])}\n`);
    writeFileSync(this.descriptor, line);
    this.bytes += line.length;
    this.hasNews = true;
  }

  /** Sends what is new, soon. A failure is left for `deliver` to meet. */
  sendSoon(after: Promise<unknown>): void {
    this.sending ??= after
      .then(async () => {
        while (this.hasNews) {
          await this.sendEvents();
          await sleep(GATHER_MS);
        }
      })
      .catch(() => {})
      .finally(() => (this.sending = undefined));
  }

  /** A promise to wait for before more is appended, if the server is behind. One that is away holds nobody up. */
  whenRoom(): Promise<void> | undefined {
    if (this.isServerAway || this.bytes - this.sent.bytes <= BACKLOG_BYTES) return undefined;
    return (this.room ??= new Promise((resolve) => {
      const goOn = (isServerAway: boolean): void => {
        clearTimeout(patience);
        [this.isServerAway, this.room] = [isServerAway, undefined];
        resolve();
      };
      const patience = setTimeout(goOn, PATIENCE_MS, true);
      this.onBatchSent = () => goOn(false);
    }));
  }

  async saveOutcome(outcome: Outcome): Promise<void> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    await writePrivateFile(this.outcomeFile, JSON.stringify(outcome));
  }

  async readOutcome(): Promise<Outcome | undefined> {
    const text = await readTextIfExists(this.outcomeFile);
    return text ? outcomeSchema.safeParse(JSON.parse(text)).data : undefined;
  }

  /** Sends the rest of the events, then the outcome if there is one, and removes the journal. */
  async deliver(outcome: Outcome | undefined): Promise<void> {
    this.close();
    this.isDelivering = true;
    try {
      await this.sendEvents();
      if (outcome) await this.call('finishRun', { ...this.lease, outcome });
    } catch (error) {
      // A server that does not know the run will never take its report.
      if (!hasCode(error, 'unknown-run')) throw error;
    }
    await this.sending;
    await rm(this.folder, { recursive: true, force: true });
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private sendEvents(): Promise<void> {
    return this.inTurn(async () => {
      this.hasNews = false;
      for (let batch = await this.readBatch(); batch.events.length > 0; batch = await this.readBatch()) {
        const from = this.sent.events;
        const { stored } = await this.call('appendEvents', { ...this.lease, from, events: batch.events });
        // A server that has lost what it once took gets everything again, and skips what it has.
        this.sent =
          stored < from
            ? { bytes: 0, events: 0 }
            : { bytes: this.sent.bytes + batch.bytes, events: from + batch.events.length };
        this.onBatchSent();
      }
    });
  }

  /** Whole lines only, until nothing more will be written: a line that is cut off then stays so. */
  private async readBatch(): Promise<{ events: TimedEvent[]; bytes: number }> {
    const chunks: Buffer[] = [];
    // Past the line break that opens a line, so that a batch never holds that alone.
    const endsLine = (chunk: Buffer): boolean => chunk.includes('\n', chunks.length === 1 ? 2 : 0);
    const readsToEnd = async (): Promise<boolean> => {
      const stream = createReadStream(this.eventsFile, { start: this.sent.bytes, highWaterMark: BATCH_BYTES });
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        if (endsLine(chunk)) return false;
      }
      return true;
    };
    const isFinal = this.isDelivering;
    const isLast = (await ifExists(readsToEnd())) && isFinal;
    const data = Buffer.concat(chunks);
    const bytes = isLast ? data.length : data.lastIndexOf('\n') + 1;
    const lines = data.toString('utf8', 0, bytes).split('\n').filter(Boolean);
    return { bytes, events: lines.flatMap(eventsOfLine) };
  }

  private get eventsFile(): string {
    return path.join(this.folder, 'events.jsonl');
  }

  private get outcomeFile(): string {
    return path.join(this.folder, 'outcome.json');
  }
}

function eventsOfLine(line: string): TimedEvent[] {
  try {
    const [at, events] = JSON.parse(line) as [number, RunEvent[]];
    return events.map((event) => ({ at, event }));
  } catch {
    return [
      {
        at: Date.now(),
        event: { type: 'notice', level: 'warning', text: "Part of the transcript was damaged on the runner's disk." },
      },
    ];
  }
}
