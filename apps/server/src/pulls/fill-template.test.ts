import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate } from './fill-template.ts';

test("each line of an answer lands once, in the template or the rest, and the template's headings stay in order", () => {
  const headings = fc.array(fc.constantFrom('# Why', '## why:', '## Tests', '### Other'), { maxLength: 4 });
  const property = fc.property(headings, headings, (asked, given) => {
    const answer = given.map((heading, index) => `${heading}\nword${index}`).join('\n');
    const { filled, rest } = fillTemplate(asked.join('\n'), answer, 4000);
    expect(filled.match(/^#.*/gm) ?? []).toEqual(asked);
    expect((`${filled}\n${rest}`.match(/word\d/g) ?? []).sort()).toEqual(given.map((_, index) => `word${index}`));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
