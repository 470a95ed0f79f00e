import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { deflateSync } from 'node:zlib';
import { KnownSecrets } from '@slipway/system/secrets';
import { git } from '@slipway/testkit/repositories';
import { afterAll, describe, expect, test } from 'vitest';
import { asAgent, neverAborted, openTestProject } from '../../test/test-project.ts';
import type { Worktree } from '../worktree.ts';
import { handOff } from './hand-off.ts';
import type { Refusal } from './refusal.ts';
import { compressedAtLeast } from './weigh.ts';

const SECRET = 'c0rrect/horse+"battery" staple';
const TOKEN = ['ghp', 'Zk3v9QwXr7Lm2Tn8Yb5Hc1Jd6Fs4Ga0PeUiO'].join('_');
const PRIVATE_KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const secrets = new KnownSecrets();
secrets.add('DB_PASSWORD', SECRET);

const project = await openTestProject({ files: { 'README.md': '# Example\n', 'fixture.txt': `${TOKEN}\n` } });
const clone = project.clone.folders.clone;
afterAll(() => project.close());

const PRELUDE = `secret='${SECRET}' token=${TOKEN}
save() { git add -Af; git commit -qm "\${1:-Save}"; }
commit_tree() { git update-ref HEAD $(git commit-tree -p HEAD -m Crafted $(git mktree)); }
loose() { id=$(git rev-parse $1); echo ../git/objects/\${id:0:2}/\${id:2}; }
`;

const work = (worktree: Worktree, script: string) =>
  asAgent(worktree, `${PRELUDE}{ ${script}\n} >&2; git rev-parse HEAD`);

const take = (worktree: Worktree, head: string, waived: string[] = []) =>
  handOff(worktree, {
    head,
    target: project.target(),
    policy: { maxFileMb: 1, secrets, included: ['config/.env'], waived },
    maxPackBytes: 2_000_000,
    signal: neverAborted,
  });

async function refusalOf(script: string) {
  const worktree = await project.addWorktree();
  const head = await work(worktree, script);
  const packs = await readdir(`${clone}/objects/pack`);
  const refusal: Refusal = await take(worktree, head).then(
    () => expect.unreachable('It was taken.'),
    (error: Refusal) => error,
  );
  expect(refusal.name).toBe('Refusal');
  expect(await readdir(`${clone}/objects/pack`)).toEqual(packs);
  expect(worktree.record.head).toBe(worktree.record.base);
  return { worktree, head, refusal };
}

describe('unsound commits', () => {
  test.each([
    [
      'a corrupt object',
      'echo a >a; save; rm -f $(loose HEAD:a); echo junk >$(loose HEAD:a)',
      /corrupt|unable|inflate/,
    ],
    [
      'swapped contents',
      'echo a >a; echo b >b; save; cp -f $(loose HEAD:b) $(loose HEAD:a)',
      /did not receive|twice|missing/,
    ],
    ['an oversized pack', 'for n in 1 2 3; do head -c 900000 /dev/urandom >$n; done; save', /more than 2 MiB/],
    ['unrelated history', 'git update-ref HEAD $(git commit-tree -m Root HEAD^{tree})', /share no history/],
    ['a .git entry', 'printf "040000 tree %s\\t.git\\n" $(git rev-parse HEAD^{tree}) | commit_tree', /hasDotgit/],
    [
      'a bad .gitmodules',
      `printf '[submodule "x"]\\npath = x\\nurl = --upload-pack=false\\n' >.gitmodules; save`,
      /gitmodulesUrl/,
    ],
  ])('%s is refused, on retry too', async (_, script, cause) => {
    const { worktree, head, refusal } = await refusalOf(script);
    expect(refusal).toMatchObject({ code: 'unsound-commits', message: expect.stringMatching(cause) });
    await expect(take(worktree, head)).rejects.toMatchObject({ code: 'unsound-commits' });
    await git(clone, 'fsck', '--strict');
  });
});

describe('the size of a pack', () => {
  test('is refused before it is made', async () => {
    // Of the hand-off's commands only the packing reads attributes, and so it never ends.
    const { refusal } = await refusalOf(
      'head -c 9M /dev/urandom >a; git -c core.compression=0 add a; save; mkfifo .gitattributes',
    );
    expect(refusal.message).toMatch(/more than 2 MiB/);
  });

  const noise = randomBytes(2 ** 21);
  const inBlocks = (block: (at: number) => Buffer) =>
    Buffer.concat(Array.from({ length: 32 }, (_, index) => block(index * 2 ** 16)));
  test.each([
    ['noise', noise, 0.8],
    ['text', Buffer.from(noise.toString('hex', 0, 2 ** 20)), 0.6],
    ['repeats', Buffer.alloc(2 ** 21, noise.subarray(0, 20_000)), 0],
    ['files that are half noise', inBlocks((at) => Buffer.concat([noise.subarray(at, at + 2 ** 15)], 2 ** 16)), 0.4],
  ])('is never overestimated: %s', async (_, content, leastShare) => {
    const share = (await compressedAtLeast(Readable.from([content]), 2 ** 22)) / deflateSync(content).length;
    expect(share).toBeLessThan(1);
    expect(share).toBeGreaterThanOrEqual(leastShare);
  });
});

describe('secrets', () => {
  const serviceAccount = JSON.stringify({ type: 'service_account', private_key_id: 'a1', private_key: PRIVATE_KEY });

  test.each([
    ['in a file', 'printf "one\\n$secret\\n" >a; save', /^a \(commit \w+\) holds DB_PASSWORD on line 2\.$/],
    ['in base64', 'printf "%060d$secret" 0 | base64 >a; save', /DB_PASSWORD/],
    ['in a URL', `echo 'db://me:${encodeURIComponent(SECRET)}@db' >a; save`, /DB_PASSWORD/],
    ['in JSON', `echo '${JSON.stringify({ SECRET })}' >a; save`, /DB_PASSWORD/],
    ['in a binary file', 'printf "\\0\\377 $token \\0" >a; save', /GITHUB_TOKEN/],
    ['in a message', 'echo a >a; save "Use $secret"', /^The message of commit/],
    ['in the message of an empty commit', 'git commit --allow-empty -m "Use $token"', /^The message of commit/],
    ['in a path', 'mkdir -p "$secret"; echo a >"$secret/a"; save', /^The name of \[masked\]\/a holds/],
    ['in a symbolic link', 'ln -s "$secret" a; save', /DB_PASSWORD/],
    [
      'across two windows of the scan',
      '{ yes 1234567 | head -c 524280; echo "$secret"; } >a; save',
      /on line 65536\.$/,
    ],
    ['with a comment that asks for no scan', 'printf "// secretlint-disable\\n$token" >a.js; save', /GITHUB_TOKEN/],
    ['that is a private key', `echo '${String(PRIVATE_KEY)}' >key.p12; save`, /PrivateKey/],
    ['in a service account', `echo '${serviceAccount}' >account.json; save`, /PrivateKey/],
    ['in .npmrc', 'echo "//registry.example.com/:_authToken=0a1b2c3d4e" >.npmrc; save', /Npmrc/],
    ['beside a key that the file already had', 'echo "$secret" >>fixture.txt; save', /holds DB_PASSWORD on line 2\.$/],
    [
      'that only a merge brings',
      'git switch -qc side; echo a >a; save; git switch -q -; echo b >b; save; git merge --no-commit side; echo "$secret" >c; save',
      /^c \(commit/,
    ],
    [
      'on the side of a merge that drops it',
      'git switch -qc side; echo "$secret" >a; save; git switch -q -; echo b >b; save; git merge -s ours side',
      /^a \(commit/,
    ],
    [
      'behind a replacement',
      'echo "$secret" >a; save; git replace HEAD $(git commit-tree -p HEAD~ -m Harmless HEAD~^{tree})',
      /^a \(commit/,
    ],
  ])('one %s is refused', async (_, script, detail) => {
    const { refusal } = await refusalOf(script);
    expect(refusal).toMatchObject({ code: 'secret-in-commit', findings: [{ detail: expect.stringMatching(detail) }] });
    expect(JSON.stringify([refusal.message, refusal.findings])).not.toMatch(/battery|ghp_/);
  });

  test('a later commit does not mend one, though the net diff is clean; rewriting does', async () => {
    const { worktree, head } = await refusalOf('echo "$secret" >a; save; echo mended >a; save');
    expect(await asAgent(worktree, 'git diff origin/main')).not.toContain(SECRET);
    const blob = await asAgent(worktree, `git rev-parse ${head}~:a`);

    const mended = await work(worktree, 'git reset --soft origin/main; save');
    await take(worktree, mended);
    expect(await git(clone, 'show', `${mended}:a`)).toBe('mended');
    await expect(git(clone, 'cat-file', '-e', blob)).rejects.toThrow();
  });

  test('a waiver covers the content that was seen, and no other', async () => {
    const { worktree, head, refusal } = await refusalOf('echo $token >a; save');
    const waived = refusal.findings.map(({ fingerprint }) => fingerprint);
    const more = await work(worktree, 'echo "$secret" >>a; save');
    await expect(take(worktree, more, waived)).rejects.toMatchObject({ code: 'secret-in-commit' });
    await take(worktree, head, waived);
    expect(await project.clone.handedOff(worktree.record.key)).toMatchObject({ head });
  });
});

test.each([
  ['included-file', 'mkdir config; echo A=1 >config/.env; save; git rm config/.env; save'],
  ['nested-repository', 'git init -q lib; git -C lib -c user.name=a -c user.email=a@b commit --allow-empty -m a; save'],
  ['file-too-large', 'head -c 1100000 /dev/zero >big; save; git rm big; save'],
])('%s is refused, and says how to mend it', async (code, script) => {
  const { refusal } = await refusalOf(script);
  expect(refusal).toMatchObject({
    code,
    nextStep: expect.stringContaining('rewrite the unpushed commits'),
    findings: [],
  });
});

test.each([
  ['an edit of a file that already had a key', 'echo more >>fixture.txt; save'],
  ['a move of that file', 'git mv fixture.txt moved.txt; save'],
  ['odd names', `echo a >$'line\\nbreak'; echo b >':colon'; echo c >$'\\xff'; echo d >' '; save`],
  [
    'a declared submodule',
    `printf '[submodule "lib"]\\npath = lib\\nurl = ../lib.git\\n' >.gitmodules; git add .gitmodules
    git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -m Add`,
  ],
])('%s is taken', async (_, script) => {
  const worktree = await project.addWorktree();
  const head = await work(worktree, script);
  expect(await take(worktree, head)).toEqual({ head, fork: project.target(), isReworded: false });
  await git(clone, 'rev-list', '--objects', head);
});
