import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createRemote, git } from '@slipway/testkit/repositories';
import { ObjectReader } from '@slipway/worktree/clone/object-reader';
import { Git } from '@slipway/worktree/git';
import { expect, onTestFinished, test } from 'vitest';
import { readTemplate } from './template.ts';

test('the template is found where each host looks, however it was saved', async () => {
  const { checkout, push } = await createRemote({ '.github/PULL_REQUEST_TEMPLATE/one-of-many.md': 'No' });
  const objects = new ObjectReader(new Git({ cwd: checkout }));
  onTestFinished(() => objects.close());
  const after = async (files) => readTemplate(objects, await push(files));

  expect(await after({ docs: 'A file' })).toBeUndefined();
  expect(await after({ '.gitlab/merge_request_templates/Default.md': '# Lab\n' })).toBe('# Lab');
  expect(await after({ '.gitea/pull_request_template.md': '---\nname: Default\n---\n# Tea\n' })).toBe('# Tea');
  expect(await after({ 'pull_request_template.md': '\uFEFF# Zoë\r\nText\r\n' })).toBe('# Zoë\nText');
  await writeFile(path.join(checkout, '.github/Pull_Request_Template.md'), '\uFEFF# Wide\r\n', 'utf16le');
  await git(checkout, 'add', '.');
  expect(await after({})).toBe('# Wide');
});
