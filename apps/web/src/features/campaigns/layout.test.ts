import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, NODE } from './layout.ts';

const graphs = fc.array(fc.uniqueArray(fc.nat(20), { maxLength: 3 }), { maxLength: 20 }).map((lists) =>
  lists
    .map((list, index) => ({
      key: `T-${index}`,
      after: list.filter((other) => other < index).map((other) => `T-${other}`),
    }))
    .reverse(),
);

test('every arrow points right, from its node to its node, and no node covers another', () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      const { stages, edges, width, height } = layOut(nodes);
      const places = new Map(stages.flat().map((place) => [place.key, place]));
      expect(places.size).toBe(nodes.length);
      expect(edges).toHaveLength(nodes.flatMap(({ after }) => after).length);
      for (const { from, to, path } of edges) {
        const [start = { x: 0, y: 0 }, end = { x: 0, y: 0 }] = [places.get(from), places.get(to)];
        expect(start.x).toBeLessThan(end.x);
        expect(path.startsWith(`M${start.x + NODE.width} ${start.y + NODE.height / 2} `)).toBe(true);
        expect(path.endsWith(` ${end.x} ${end.y + NODE.height / 2}`)).toBe(true);
      }
      for (const stage of stages) {
        for (const [index, { x, y }] of stage.entries()) {
          expect(x + NODE.width).toBeLessThanOrEqual(width);
          expect(y + NODE.height).toBeLessThanOrEqual(stage[index + 1]?.y ?? height);
        }
      }
    }),
    { seed: 8, numRuns: 50 },
  );
});
