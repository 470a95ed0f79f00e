import { Duplex } from 'node:stream';
import { decodeFrames, encodeFrames, queryFrame, textFrame, type Frame } from './frames.ts';
import { StatementCache } from './statement-cache.ts';
import type { DatabaseThread } from './thread.ts';

const SIGNED_IN = encodeFrames([textFrame('R', '\0\0\0\0'), textFrame('Z', 'I')]);
/** A plan that suits a small table may scan all of a large one, and nothing else tells it that the table has grown. */
const TURNS_BETWEEN_REPLANS = 2000;

/** Shares PGlite's one session among connections. Each owns it in turn, until its transaction ends. */
export class Multiplexer {
  readonly listeners = new Set<Connection>();
  readonly #thread: DatabaseThread;
  readonly #statements = new StatementCache();
  #turns = Promise.resolve();
  /** Those now in force. Empty when the session is due to be set up afresh. */
  #settings = '';
  #turnsTaken = 0;

  constructor(thread: DatabaseThread) {
    this.#thread = thread;
  }

  /** Resolves to the function that ends the turn. */
  takeTurn(): Promise<() => void> {
    return new Promise((granted) => {
      this.#turns = this.#turns.then(async () => {
        if (++this.#turnsTaken % TURNS_BETWEEN_REPLANS === 0) this.#settings = '';
        await new Promise<void>(granted);
      });
    });
  }

  /** `settings` is SQL that makes the session look like the connection's own. */
  exchange(settings: string, batch: Frame[]): Promise<Frame[]> {
    const setUp = this.#settings === '' ? `${settings}; DISCARD PLANS` : settings;
    const before = settings === this.#settings ? [] : [encodeFrames([queryFrame(setUp)])];
    this.#settings = settings;
    return this.#statements.send(batch, async (frames) => [
      ...decodeFrames(await this.#thread.exchange([...before, encodeFrames(frames)])),
    ]);
  }
}

/** Stands in for the socket of a `pg` client. COPY and cursors are not supported. */
export class Connection extends Duplex {
  readonly #multiplexer: Multiplexer;
  readonly #settings: string;
  #signedIn = false;
  #unsent: Frame[] = [];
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
    if (this.#signedIn) for (const frame of decodeFrames(bytes)) this.#accept(frame);
    else this.push(SIGNED_IN);
    this.#signedIn = true;
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#multiplexer.listeners.delete(this);
    void this.#work
      .then(() => this.#endTurn && this.#multiplexer.exchange(this.#settings, [queryFrame('ROLLBACK')]))
      .catch(() => undefined) // The thread is gone, and the transaction with it.
      .then(() => {
        this.#endTurn?.();
        done(error);
      });
  }

  #accept(frame: Frame): void {
    if (frame.type === 'X') return void this.destroy();
    this.#unsent.push(frame);
    if (frame.type !== 'S' && frame.type !== 'Q') return;
    const batch = this.#unsent.splice(0);
    this.#work = this.#work.then(() => this.#run(batch)).catch((error: Error) => void this.destroy(error));
  }

  async #run(batch: Frame[]): Promise<void> {
    this.#endTurn ??= await this.#multiplexer.takeTurn();
    const reply = await this.#multiplexer.exchange(this.#settings, batch);
    const has = (type: string, text: string): boolean =>
      reply.some((frame) => frame.type === type && frame.body.toString().startsWith(text));

    if (has('Z', 'I')) {
      this.#endTurn();
      this.#endTurn = undefined;
    }
    const { listeners } = this.#multiplexer;
    const notifications = reply.filter(({ type }) => type === 'A');
    if (notifications.length > 0) for (const listener of listeners) listener.push(encodeFrames(notifications));
    if (this.destroyed) return;
    if (has('C', 'LISTEN')) listeners.add(this);
    this.push(encodeFrames(reply.filter(({ type }) => type !== 'A')));
  }
}
