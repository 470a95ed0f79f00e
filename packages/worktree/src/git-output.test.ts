// What the clone reads from git's own output and objects, against real git and any file name.
import { temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { changedFiles } from './clone/changes.ts';
import { Clone } from './clone/clone.ts';
import { answerInOrder } from './clone/object-reader.ts';
import { gitQuote } from './git.ts';
import { readCommit } from './hand-off/commit.ts';
import { listUnpushed } from './hand-off/unpushed.ts';
import { projectFolders } from './layout.ts';
import { readDeclarations } from './links/submodules.ts';
import { surveyCommit } from './links/survey.ts';
import { asText, splitSections } from './retention/contents.ts';

const clone = await Clone.open(projectFolders(await temporaryFolder(), 'shop'));
afterAll(() => clone.close());
const { git, objects } = clone;

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 });
const name = textOf('a', '1', ' ', '\t', '\n', '"', '\\', ':', '-', 'é', '😀');
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
let branches = 0;

/** Two commits: an empty one, and one with these entries. */
async function commitWith(entries, message) {
  const ref = `refs/heads/b${++branches}`;
  const commit = (text) => `commit ${ref}\ncommitter A <a@example.com> ${branches} +0000\n${data(text)}`;
  const changes = entries.map(({ path, text, link }) =>
    link ? `M 160000 ${link} ${gitQuote(path)}\n` : `M 100644 inline ${gitQuote(path)}\n${data(text)}`,
  );
  await git.text(['fast-import', '--quiet'], { input: commit('') + commit(message) + changes.join('') });
  return git.lines(['rev-parse', `${ref}~`, ref]);
}

test('trees, commits, logs, diffs and .gitmodules are read back as they were written', async () => {
  const names = fc.uniqueArray(name, { minLength: 12, maxLength: 30 });
  const message = textOf('\n', '\n\n', 'parent ', 'tree ', ':1', 'é');
  const property = fc.asyncProperty(names, message, async ([module, ...files], text) => {
    const link = 'c'.repeat(40);
    const declaration = `[submodule "a.b"]\npath = ${gitQuote(module)}\nurl = ${gitQuote(text)}\n`;
    const entries = [
      ...files.map((path, index) => ({ path, text: 'line\n'.repeat(index) })),
      { path: '.gitmodules', text: declaration },
      { path: module, link },
    ];
    const [base, head] = await commitWith(entries, text);
    const paths = new Set(entries.map(({ path }) => path));

    expect(await objects.topNames(head)).toEqual(paths);
    expect(await readCommit(clone, head)).toMatchObject({ parents: [base], message: Buffer.from(text) });
    expect((await surveyCommit(objects, head)).gitlinks).toEqual([{ path: module, commit: link }]);
    expect(await readDeclarations(git, head)).toEqual(
      new Map([[module, { name: 'a.b', url: text, isSkipped: false }]]),
    );
    const { commits, contents } = await listUnpushed(git, head, [base]);
    expect([commits, new Set(contents.map(({ path }) => path))]).toEqual([[head], paths]);
    const added = new Map((await changedFiles(clone, base, head)).map((file) => [file.path, file.added]));
    expect(files.map((path) => added.get(path))).toEqual(files.map((_, index) => index));
  });
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});

test("a script's sections keep every path", () => {
  const property = fc.property(fc.array(fc.tuple(fc.constantFrom('changed', 'staged'), fc.array(name))), (written) => {
    const output = written.flatMap(([title, paths]) => [`/${title}`, ...paths]).map((field) => `${field}\0`);
    const staged = written.flatMap(([title, paths]) => (title === 'staged' ? paths : []));
    expect(splitSections(Buffer.from(output.join('')))('staged').map(asText)).toEqual(staged);
  });
  fc.assert(property, { seed: 1 });
});

test("cat-file's replies are told apart wherever the stream is cut, and kept up to their limits", () => {
  const content = fc.option(fc.string({ unit: fc.constantFrom('a', '\n', 'ab blob 1\n') }), { nil: undefined });
  const replies = fc.array(fc.tuple(content, fc.constantFrom(0, 3, Infinity)));
  const property = fc.property(replies, fc.integer({ min: 1, max: 50 }), (sent, size) => {
    const output = sent.map(([text]) => (text === undefined ? 'ab missing\n' : `ab blob ${text.length}\n${text}\n`));
    const [bytes, received] = [Buffer.from(output.join('')), []];
    const resolve = (object) => received.push(object?.content.toString());
    const take = answerInOrder(sent.map(([, maxBytes]) => ({ maxBytes, resolve })));
    for (let at = 0; at < bytes.length; at += size) take(bytes.subarray(at, at + size));
    expect(received).toEqual(sent.map(([text, maxBytes]) => text?.slice(0, maxBytes)));
  });
  fc.assert(property, { seed: 1 });
});
