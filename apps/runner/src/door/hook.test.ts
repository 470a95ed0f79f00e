import { expect, test } from 'vitest';
import { adviseOn } from './hook.ts';

const advise = (input: object) => adviseOn({ tool_input: input }, ['/slipway/tree', '/tmp']);

test.each([
  'git push',
  'git push 2>&1 | tail',
  'git push -u origin HEAD',
  'cd /slipway/tree && git pull --rebase',
  'gh pr create --fill',
])('%s is pointed to the tools', (command) => expect(advise({ command })).toContain('push_branch'));

test.each([
  ...[
    'git stash push',
    'git push --help',
    'git commit -m "then; git push"',
    "grep -r 'git push' docs",
    'git fetch ../other',
  ],
  ...['cat > notes.md <<EOF\ngit push\nEOF', 'cd /tmp/fixture && git push', 'rm -rf node_modules && npm ci', 'git gc'],
])('%s passes', (command) => expect(advise({ command })).toBeUndefined());

test('a write outside the worktree is explained', () => {
  expect(advise({ file_path: '/slipway/tree/../given/x' })).toContain('outside');
  expect(advise({ file_path: '/slipway/tree/src/x' })).toBeUndefined();
});
