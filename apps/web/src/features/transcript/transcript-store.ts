import type { TranscriptEntry } from '@slipway/contract/api/tickets';

export const PAGE_SIZE = 200;
/** Past this many entries, those far from the view are forgotten. */
export const MOST_ENTRIES = 20 * PAGE_SIZE;

type ReadPage = (from: number, limit: number) => Promise<{ items: TranscriptEntry[]; total: number }>;

/** The parts of a transcript that a person looks at, by position. One read is under way at a time. */
export class TranscriptStore {
  /** How many entries there are to show. It grows only once the newest are in, so following shows no blank rows. */
  length: number | undefined;
  error: unknown;
  version = 0;

  private readonly read: ReadPage;
  private readonly entries = new Map<number, TranscriptEntry>();
  private readonly listeners = new Set<() => void>();
  /** The positions of tool calls and of their results, by run and call id. */
  private readonly tools = new Map<string, number>();
  private view = { first: 0, last: -1 };
  private total = 0;
  private catchUps = 0;
  private answeredCatchUps = 0;
  private hasWork = false;
  private isLoading = false;

  constructor(read: ReadPage) {
    this.read = read;
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  at(position: number): TranscriptEntry | undefined {
    return this.entries.get(position);
  }

  /** A tool call's result, or a result's call, if it has been read. */
  partnerOf(entry: TranscriptEntry): TranscriptEntry | undefined {
    const find = (from: TranscriptEntry, type: 'tool-call' | 'tool-result'): TranscriptEntry | undefined =>
      'id' in from.event ? this.entries.get(this.tools.get(toolKey(type, from.runId, from.event.id)) ?? -1) : undefined;
    // An id that is used twice pairs one call with one result, and the others stand alone.
    const [call, result] = [find(entry, 'tool-call'), find(entry, 'tool-result')];
    if (entry === call) return result;
    return entry === result ? call : undefined;
  }

  show(first: number, last: number): Promise<void> {
    this.view = { first, last };
    return this.load();
  }

  grow(total: number): Promise<void> {
    this.total = Math.max(this.total, total);
    return this.load();
  }

  /** Asks for the length, at the start and whenever updates may have been missed. */
  catchUp(): Promise<void> {
    this.catchUps++;
    return this.load();
  }

  private async load(): Promise<void> {
    this.hasWork = true;
    if (this.isLoading) return;
    this.isLoading = true;
    while (this.hasWork) {
      this.hasWork = false;
      try {
        await this.readEnd();
        await this.readView();
        this.error = undefined;
      } catch (error) {
        this.error = error;
      }
      this.forgetFarEntries();
      this.version++;
      for (const listener of this.listeners) listener();
    }
    this.isLoading = false;
  }

  private async readEnd(): Promise<void> {
    const asked = this.catchUps;
    if (this.answeredCatchUps < asked) {
      const { total } = await this.read(0, 0);
      this.total = Math.max(this.total, total);
      this.answeredCatchUps = asked;
    }
    const { total, length = 0 } = this;
    await this.fill(Math.max(length, total - PAGE_SIZE), total);
    this.length = total;
  }

  private async readView(): Promise<void> {
    const { first, last } = this.view;
    if (this.firstMissing(first, last + 1) === undefined) return;
    await this.fill(first - (first % PAGE_SIZE), Math.min(last - (last % PAGE_SIZE) + PAGE_SIZE, this.length ?? 0));
  }

  private firstMissing(from: number, end: number): number | undefined {
    for (let position = from; position < end; position++) if (!this.entries.has(position)) return position;
    return undefined;
  }

  /** The server cuts a page of large entries short, so one range may take several reads. */
  private async fill(from: number, end: number): Promise<void> {
    for (let next = this.firstMissing(from, end); next !== undefined; next = this.firstMissing(next, end)) {
      const { items } = await this.read(next, end - next);
      if (items[0]?.position !== next) throw new Error(`The server sent no entry ${next} of the transcript.`);
      for (const entry of items) {
        if (this.entries.has(entry.position)) continue;
        this.entries.set(entry.position, entry);
        if ('id' in entry.event) this.tools.set(toolKey(entry.event.type, entry.runId, entry.event.id), entry.position);
      }
    }
  }

  private forgetFarEntries(): void {
    if (this.entries.size <= MOST_ENTRIES) return;
    const reach = MOST_ENTRIES / 8;
    for (const [position, { event, runId }] of this.entries) {
      const isNearView = position > this.view.first - reach && position < this.view.last + reach;
      if (isNearView || position >= (this.length ?? 0) - reach) continue;
      this.entries.delete(position);
      if ('id' in event) this.tools.delete(toolKey(event.type, runId, event.id));
    }
  }
}

const toolKey = (type: string, runId: string | null, id: string): string => `${type} ${runId} ${id}`;
