import { Duplex } from 'node:stream';
import type { DatabaseThread } from './thread.ts';

// See "Message Formats" in PostgreSQL's manual: a type letter, a length that counts itself, and a body.
const HEADER_BYTES = 5;

function frame(type: string, body: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, type);
  header.writeInt32BE(4 + body.length, 1);
  return Buffer.concat([header, body]);
}

function* framesOf(bytes: Buffer): Generator<{ type: string; whole: Buffer }> {
  for (let start = 0; start < bytes.length;) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    yield { type: bytes.toString('latin1', start, start + 1), whole: bytes.subarray(start, end) };
    start = end;
  }
}

const query = (sql: string): Buffer => frame('Q', Buffer.from(`${sql}\0`));
const bodyStartsWith = (whole: Buffer, text: string): boolean =>
  whole.toString('latin1', HEADER_BYTES, HEADER_BYTES + text.length) === text;
const SIGNED_IN = Buffer.concat([frame('R', Buffer.alloc(4)), frame('Z', Buffer.from('I'))]);

/** Shares PGlite's one session among connections. Each owns it in turn, until its transaction ends. */
export class Multiplexer {
  readonly listeners = new Set<Connection>();
  readonly #thread: DatabaseThread;
  #turns = Promise.resolve();
  #settings = '';

  constructor(thread: DatabaseThread) {
    this.#thread = thread;
  }

  /** Resolves to the function that ends the turn. */
  takeTurn(): Promise<() => void> {
    return new Promise((granted) => {
      this.#turns = this.#turns.then(() => new Promise<void>(granted));
    });
  }

  /** `settings` is SQL that makes the session look like the connection's own. */
  exchange(settings: string, batch: Buffer): Promise<Buffer> {
    const batches = settings === this.#settings ? [batch] : [query(settings), batch];
    this.#settings = settings;
    return this.#thread.exchange(batches);
  }
}

/** Stands in for the socket of a `pg` client. COPY and cursors are not supported. */
export class Connection extends Duplex {
  readonly #multiplexer: Multiplexer;
  readonly #settings: string;
  #signedIn = false;
  #unsent: Buffer[] = [];
  #work = Promise.resolve();
  #endTurn: (() => void) | undefined;

  constructor(multiplexer: Multiplexer, settings: string) {
    super();
    this.#multiplexer = multiplexer;
    this.#settings = settings;
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }
  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  // `pg` writes whole messages, the first of which is the startup message.
  override _write(bytes: Buffer, _encoding: string, done: () => void): void {
    if (this.#signedIn) for (const { type, whole } of framesOf(bytes)) this.#accept(type, whole);
    else this.push(SIGNED_IN);
    this.#signedIn = true;
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#multiplexer.listeners.delete(this);
    void this.#work
      .then(() => this.#endTurn && this.#multiplexer.exchange(this.#settings, query('ROLLBACK')))
      .catch(() => undefined) // The thread is gone, and the transaction with it.
      .then(() => {
        this.#endTurn?.();
        done(error);
      });
  }

  #accept(type: string, whole: Buffer): void {
    if (type === 'X') return void this.destroy();
    this.#unsent.push(whole);
    if (type !== 'S' && type !== 'Q') return;
    const batch = Buffer.concat(this.#unsent.splice(0));
    this.#work = this.#work.then(() => this.#run(batch)).catch((error: Error) => void this.destroy(error));
  }

  async #run(batch: Buffer): Promise<void> {
    this.#endTurn ??= await this.#multiplexer.takeTurn();
    const reply: Buffer[] = [];
    let idle = false;
    for (const { type, whole } of framesOf(await this.#multiplexer.exchange(this.#settings, batch))) {
      if (type === 'A') for (const listener of this.#multiplexer.listeners) listener.push(whole);
      else reply.push(whole);
      if (type === 'C' && bodyStartsWith(whole, 'LISTEN') && !this.destroyed) this.#multiplexer.listeners.add(this);
      if (type === 'Z') idle = bodyStartsWith(whole, 'I');
    }
    if (idle) {
      this.#endTurn();
      this.#endTurn = undefined;
    }
    if (!this.destroyed) this.push(Buffer.concat(reply));
  }
}
