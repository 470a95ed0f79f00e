import type { Frame } from './frames.ts';

const MOST_STATEMENTS = 500;
/** Statements with lists come in every length, and would crowd out the others. */
const LONG_LIST = /\bIN \((\$\d+, ?){3}|\$40\b/;

/**
 * Turns `pg`'s unnamed statements into prepared ones, because in WebAssembly planning takes longer than running.
 * The clients cannot name them themselves: they share one session, where a name can be prepared only once.
 */
export class StatementCache {
  readonly #names = new Map<string, Buffer>();

  /** Sends the batch through `exchange`, rewritten if it is a Parse and a Bind of the unnamed statement. */
  async send(batch: Frame[], exchange: (batch: Frame[]) => Promise<Frame[]>): Promise<Frame[]> {
    const [parse, bind, ...rest] = batch;
    const isUnnamed = parse?.type === 'P' && parse.body[0] === 0 && bind?.type === 'B' && bind.body[0] === 0;
    if (!isUnnamed) return exchange(batch);

    // A Bind starts with the portal's name and the statement's, and a Parse with the statement's. Each ends in NUL.
    const bindTo = (name: Buffer): Frame => ({
      type: 'B',
      prefix: Buffer.concat([bind.body.subarray(0, 1), name]),
      body: bind.body.subarray(1),
    });
    const statement = parse.body.toString('latin1');
    const known = this.#names.get(statement);
    if (known) return exchange([bindTo(known), ...rest]);
    if (this.#names.size >= MOST_STATEMENTS || LONG_LIST.test(statement)) return exchange(batch);

    const name = Buffer.from(`cached_${this.#names.size}`);
    const reply = await exchange([{ type: 'P', body: Buffer.concat([name, parse.body]) }, bindTo(name), ...rest]);
    const isPrepared = reply.some(({ type }) => type === '1');
    if (isPrepared) this.#names.set(statement, name);
    return reply;
  }
}
