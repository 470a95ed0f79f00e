import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CHECKOUT } from '@slipway/testkit/slipway';
import { expect, test } from 'vitest';

test('the only library that every command loads is its parser', () => {
  const [files, libraries] = [new Set(['main.js']), new Set()];
  for (const file of files) {
    const code = readFileSync(path.join(CHECKOUT, 'dist', file), 'utf8');
    for (const [, name] of code.matchAll(/^(?:import|\} from) .*"\.\/(.+)";$/gm)) files.add(name);
    for (const [, name] of code.matchAll(/^\/\/ \S*node_modules\/([^/]+)/gm)) libraries.add(name);
  }
  expect([...libraries]).toEqual(['commander']);
});
