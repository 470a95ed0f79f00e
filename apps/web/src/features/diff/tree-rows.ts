export type TreeRow = { depth: number; name: string; path: string } & (
  | { kind: 'folder' }
  | { kind: 'file'; index: number }
);

interface Folder {
  children: Map<string, Folder | number>;
}

/** The files as a tree, in their own order. A folder that holds only another shares its row. */
export function toTreeRows(paths: readonly string[], folded: ReadonlySet<string>): TreeRow[] {
  const root: Folder = { children: new Map() };
  for (const [index, path] of paths.entries()) {
    // A folder's name keeps its slash, since a change can put a folder where a file was.
    const names = path.split(/(?<=\/)/);
    const file = names.pop() ?? '';
    let folder = root;
    for (const name of names) {
      if (!folder.children.has(name)) folder.children.set(name, { children: new Map() });
      folder = folder.children.get(name) as Folder;
    }
    folder.children.set(file, index);
  }

  const rows: TreeRow[] = [];
  function add(parent: string, name: string, node: Folder | number, depth: number): void {
    const path = parent + name;
    if (typeof node === 'number') return void rows.push({ kind: 'file', depth, name, path, index: node });
    const [only] = node.children;
    if (node.children.size === 1 && typeof only?.[1] === 'object') return add(parent, name + only[0], only[1], depth);
    rows.push({ kind: 'folder', depth, name: name.slice(0, -1), path });
    if (!folded.has(path)) for (const [child, below] of node.children) add(path, child, below, depth + 1);
  }
  for (const [name, node] of root.children) add('', name, node, 0);
  return rows;
}
