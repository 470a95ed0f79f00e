import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createRemote, git } from '@slipway/testkit/repositories';
import { ObjectReader } from '@slipway/worktree/clone/object-reader';
import { Git } from '@slipway/worktree/git';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readTemplate, templateText } from './template.ts';

test('the template is found where each host looks, however it was saved', async () => {
  const { checkout, push } = await createRemote({ '.github/PULL_REQUEST_TEMPLATE/one-of-many.md': 'No' });
  const objects = new ObjectReader(new Git({ cwd: checkout }));
  onTestFinished(() => objects.close());
  const after = async (files) => readTemplate(objects, await push(files));

  expect(await after({ docs: 'A file' })).toBeUndefined();
  expect(await after({ '.gitlab/merge_request_templates/Default.md': '# Lab\n' })).toBe('# Lab');
  expect(await after({ '.gitea/pull_request_template.md': '---\nname: Default\n---\n# Tea\n' })).toBe('# Tea');
  expect(await after({ 'pull_request_template.md': '\uFEFF# Zoë\r\nText\r\n' })).toBe('# Zoë\nText');
  await writeFile(
    path.join(checkout, '.github/Pull_Request_Template.md'),
    Buffer.from('\uFEFF# Wide\r\n', 'utf16le').swap16(),
  );
  await git(checkout, 'add', '.');
  expect(await after({})).toBe('# Wide');
});

test('front matter goes, and every rule and line after it stays', () => {
  const lines = fc.array(fc.oneof(fc.constantFrom('---', 'name: x', ''), fc.string()));
  const matter = fc.constantFrom([], ['---', 'name: Default', '---'], ['---', 'labels:', '  - bug', '---']);
  const saved = fc.tuple(fc.constantFrom('\n', '\r\n'), fc.constantFrom('utf8', 'utf16le'));
  fc.assert(
    fc.property(matter, lines, saved, (front, rest, [end, encoding]) => {
      const body = ['# Why', ...rest];
      const content = Buffer.from(`\uFEFF${[...front, ...body].join(end)}`, encoding);
      expect(templateText(content)).toBe(body.join('\n').trim());
    }),
    { seed: 1 },
  );
});
