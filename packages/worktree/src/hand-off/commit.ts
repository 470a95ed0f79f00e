import type { Clone } from '../clone/clone.ts';

/** What a copy keeps of a commit. A signature is left behind. */
export interface Commit {
  tree: string;
  parents: string[];
  /** The lines of its author, committer and encoding, with one character to a byte. */
  others: string[];
  message: Buffer;
}

export async function readCommit({ objects }: Clone, id: string): Promise<Commit> {
  const { content } = (await objects.read(id)) ?? {};
  if (!content) throw new Error(`The clone lacks ${id}.`);
  const headersEnd = content.includes('\n\n') ? content.indexOf('\n\n') : content.length;
  const lines = content.toString('latin1', 0, headersEnd).split('\n');
  const all = (header: string): string[] =>
    lines.filter((line) => line.startsWith(`${header} `)).map((line) => line.slice(header.length + 1));
  return {
    tree: all('tree')[0] ?? '',
    // Git takes only those that follow the tree, and so has checked no other.
    parents: all('parent').filter((parent, index) => lines[index + 1] === `parent ${parent}`),
    others: lines.filter((line) => /^(author|committer|encoding) /.test(line)),
    message: content.subarray(headersEnd + 2),
  };
}
