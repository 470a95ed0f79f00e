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
  private session: { process: Running; waiting: Array<PromiseCallbacks>; idle: NodeJS.Timeout } | undefined;

  constructor(private readonly git: Git) {}

  /** `name` is an object id, or `<commit>:<path>` for a path that Slipway chose. */
  read(name: string): Promise<GitObject | undefined> {
    const { process, waiting, idle } = (this.session ??= this.open());
    idle.refresh();
    return new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      process.stdin.write(`${name}\n`);
    });
  }

  async text(name: string): Promise<string | undefined> {
    const object = await this.read(name);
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
    const waiting: PromiseCallbacks[] = [];
    const stderr = tailOf(process.stderr);
    process.stdout.on(
      'data',
      splitReplies((object) => waiting.shift()?.resolve(object)),
    );
    const fail = (): void => {
      if (this.session?.process === process) this.close();
      for (const request of waiting.splice(0)) request.reject(new Error(`git cat-file ended: ${stderr()}`));
    };
    process.exited.then(fail, fail);
    return { process, waiting, idle: setTimeout(() => this.close(), IDLE_MS).unref() };
  }
}

interface PromiseCallbacks {
  resolve(object: GitObject | undefined): void;
  reject(error: Error): void;
}

/** A reply is `<id> <type> <size>\n<content>\n`, or one line if there is no such object. */
function splitReplies(onReply: (object: GitObject | undefined) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let missingBytes = 0;
  return (chunk) => {
    chunks.push(chunk);
    missingBytes -= chunk.length;
    if (missingBytes > 0) return;
    let rest = Buffer.concat(chunks);
    for (let lineEnd = rest.indexOf('\n'); lineEnd >= 0; lineEnd = rest.indexOf('\n')) {
      const [, id, type = '', size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(rest.toString('utf8', 0, lineEnd)) ?? [];
      const end = id ? lineEnd + 1 + Number(size) : lineEnd;
      missingBytes = end + 1 - rest.length;
      if (missingBytes > 0) break;
      onReply(id ? { id, type, content: rest.subarray(lineEnd + 1, end) } : undefined);
      rest = rest.subarray(end + 1);
    }
    chunks = [rest];
  };
}
