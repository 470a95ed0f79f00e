import { tailOf, type Running } from '@slipway/system/processes';
import type { Git } from '../git.ts';

const IDLE_MS = 120_000;

export interface GitObject {
  id: string;
  type: string;
  content: Buffer;
}

/** Reads objects through one long-lived `git cat-file`, at a fraction of the cost of a process each. */
export class ObjectReader {
  private session: { process: Running; waiting: Request[]; idle: NodeJS.Timeout } | undefined;

  constructor(private readonly git: Git) {}

  /** `name` is an object id, or `<commit>:<path>` for a path that Slipway chose. Content past `maxBytes` is dropped. */
  read(name: string, maxBytes = Infinity): Promise<GitObject | undefined> {
    const { process, waiting, idle } = (this.session ??= this.open());
    idle.refresh();
    return new Promise((resolve, reject) => {
      waiting.push({ maxBytes, resolve, reject });
      process.stdin.write(`${name}\n`);
    });
  }

  async text(name: string, maxBytes?: number): Promise<string | undefined> {
    const object = await this.read(name, maxBytes);
    return object?.type === 'blob' ? object.content.toString() : undefined;
  }

  /** The names in a commit's top folder. */
  async topNames(commit: string): Promise<Set<string>> {
    const { content = Buffer.alloc(0) } = (await this.read(`${commit}^{tree}`)) ?? {};
    const names = new Set<string>();
    for (let at = 0; at < content.length;) {
      const end = content.indexOf(0, at);
      names.add(content.toString('utf8', content.indexOf(' ', at) + 1, end));
      at = end + 1 + commit.length / 2;
    }
    return names;
  }

  close(): void {
    clearTimeout(this.session?.idle);
    this.session?.process.stdin.end();
    this.session = undefined;
  }

  private open(): NonNullable<ObjectReader['session']> {
    const process = this.git.start(['cat-file', '--batch']);
    const waiting: Request[] = [];
    const stderr = tailOf(process.stderr);
    process.stdout.on('data', answerInOrder(waiting));
    const fail = (): void => {
      if (this.session?.process === process) this.close();
      for (const request of waiting.splice(0)) request.reject(new Error(`git cat-file ended: ${stderr()}`));
    };
    process.exited.then(fail, fail);
    return { process, waiting, idle: setTimeout(() => this.close(), IDLE_MS).unref() };
  }
}

interface Request {
  maxBytes: number;
  resolve(object: GitObject | undefined): void;
  reject(error: Error): void;
}

/** A reply is `<id> <type> <size>\n<content>\n`, or one line if there is no such object. */
export function answerInOrder(waiting: Pick<Request, 'maxBytes' | 'resolve'>[]): (chunk: Buffer) => void {
  let line = '';
  let open: { id: string; type: string; size: number; received: number; parts: Buffer[] } | undefined;
  return (chunk) => {
    for (let rest = chunk; rest.length > 0;) {
      if (!open) {
        const end = rest.indexOf('\n');
        line += rest.toString('latin1', 0, end < 0 ? undefined : end);
        if (end < 0) return;
        const [, id, type = '', size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(line) ?? [];
        if (id) open = { id, type, size: Number(size), received: 0, parts: [] };
        else waiting.shift()?.resolve(undefined);
        [line, rest] = ['', rest.subarray(end + 1)];
        continue;
      }
      const { id, type, size, received, parts } = open;
      const [part, kept] = [rest.subarray(0, size + 1 - received), Math.min(size, waiting[0]?.maxBytes ?? 0)];
      if (received < kept) parts.push(part);
      rest = rest.subarray(part.length);
      if ((open.received += part.length) <= size) return;
      open = undefined;
      waiting.shift()?.resolve({ id, type, content: Buffer.concat(parts, kept) });
    }
  };
}
