export const NODE = { width: 236, height: 104 };
const GAP = { x: 52, y: 12 };
/** The room that an edge takes in a stage that it only passes. */
const LANE_HEIGHT = 4;

export interface GraphNode {
  key: string;
  /** The keys of the nodes that it waits for. */
  after: readonly string[];
}

export interface Layout {
  /** Every node comes in a later stage than all that it waits for. */
  stages: { key: string; x: number; y: number }[][];
  edges: { from: string; to: string; path: string }[];
  width: number;
  height: number;
}

function stagesOf(nodes: readonly GraphNode[]): Map<string, number> {
  const afterOf = new Map(nodes.map(({ key, after }) => [key, after]));
  const stages = new Map<string, number>();
  const stageOf = (key: string): number => {
    if (!stages.has(key)) stages.set(key, 0).set(key, Math.max(-1, ...(afterOf.get(key) ?? []).map(stageOf)) + 1);
    return stages.get(key) ?? 0;
  };
  for (const { key } of nodes) stageOf(key);
  return stages;
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** Lays the graph out from left to right. An edge that skips a stage gets a lane there, and so crosses no node. */
export function layOut(nodes: readonly GraphNode[]): Layout {
  const stageOf = stagesOf(nodes);
  const lastUse = new Map<string, number>();
  for (const { key, after } of nodes) {
    for (const from of after) lastUse.set(from, Math.max(lastUse.get(from) ?? 0, stageOf.get(key) ?? 0));
  }
  const layout: Layout = { stages: [], edges: [], width: 0, height: 0 };
  /** By node: the height at which its edges leave the stage before, and their way so far. */
  let exits = new Map<string, { y: number; way: string }>();

  for (let stage = 0; stage <= Math.max(-1, ...stageOf.values()); stage++) {
    const x = stage * (NODE.width + GAP.x);
    const curve = (from: string, y: number): string => {
      const exit = exits.get(from);
      return exit ? `${exit.way} C${x - GAP.x / 2} ${exit.y} ${x - GAP.x / 2} ${y} ${x} ${y}` : '';
    };
    const passing = [...exits.keys()].filter((key) => (lastUse.get(key) ?? 0) > stage);
    const items = [
      ...nodes.filter(({ key }) => stageOf.get(key) === stage).map((node) => ({ ...node, height: NODE.height })),
      ...passing.map((key) => ({ key, after: [key], height: LANE_HEIGHT })),
    ].map((item) => ({ ...item, wanted: mean(item.after.map((from) => exits.get(from)?.y ?? 0)) }));

    const [placed, next]: [Layout['stages'][number], typeof exits] = [[], new Map()];
    let free = 0;
    for (const { key, after, height, wanted } of items.toSorted((one, other) => one.wanted - other.wanted)) {
      const top = Math.max(free, Math.round(wanted - height / 2));
      const y = top + height / 2;
      free = top + height + GAP.y;
      if (height === LANE_HEIGHT) {
        next.set(key, { y, way: `${curve(key, y)} H${x + NODE.width}` });
        continue;
      }
      placed.push({ key, x, y: top });
      next.set(key, { y, way: `M${x + NODE.width} ${y}` });
      layout.edges.push(...after.map((from) => ({ from, to: key, path: curve(from, y) })));
    }
    exits = next;
    layout.stages.push(placed);
    layout.width = x + NODE.width;
    layout.height = Math.max(layout.height, free - GAP.y);
  }
  return layout;
}
