import { readFile, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { KnownSecrets } from '@slipway/system/secrets';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { asAgent, neverAborted as signal, openTestProject, type TestProject } from '../../test/test-project.ts';
import type { Worktree } from '../worktree.ts';
import { receivePack } from '../hand-off/hand-off.ts';
import { captureCheckpoint } from './capture.ts';
import { glanceAt } from './glance.ts';
import { restoreCheckpoint } from './restore.ts';

const SECRET = 'the-value-of-a-secret';
const ID = '0b0e4a4e-6f0c-4c53-9d57-0f4f5a1c2d3e';
const CONVERSATION = `~/.claude/projects/-slipway-tree/${ID}`;
const conversation = { id: ID, agent: 'claude-code', costUsd: 1 };
const WORK = 'work() { echo "${2:-$1}" >"$1"; git add -f "$1"; git commit -qm "$1"; }\n';
const STATE = `git symbolic-ref HEAD; git for-each-ref refs/heads; git stash list --format='%H %gs'
find . ! -name .git ! -type d -printf '%p %y %l\\n' -perm -100 -printf 'executable\\n' | sort; find . -type f ! -name .git -exec cksum {} + | sort`;

let here: TestProject;
let there: TestProject;
let made = 0;

beforeAll(async () => {
  const files = { 'a.txt': 'a\n', 'b.txt': 'b\n', 'folder/c.txt': 'c\n', '.gitattributes': '* text=auto\n' };
  here = await openTestProject({ files });
  there = await openTestProject({ origin: here });
});
afterAll(() => Promise.all([here.close(), there.close()]));

async function pair(record = {}) {
  const key = `C-${++made}`;
  return Promise.all([here.addWorktree(key, record), there.addWorktree(key)]);
}

async function capture(worktree: Worktree, maxBytes?: number) {
  const secrets = new KnownSecrets();
  secrets.add('the token', SECRET);
  const policy = { secrets, maxFileMb: 1, included: worktree.record.included, waived: [] };
  const glance = await glanceAt(worktree, { withWork: true, signal });
  const request = { scope: 'everything', glance, target: here.target(), policy, maxBytes, signal } as const;
  const { manifest, pack } = await captureCheckpoint(worktree, request);
  return { manifest, bytes: await readFile(pack).finally(() => rm(pack)) };
}

const restore = (worktree: Worktree, { manifest, bytes }: Awaited<ReturnType<typeof capture>>, isUsed = false) =>
  restoreCheckpoint(worktree, {
    checkpoint: { manifest, pack: Readable.from([bytes]) },
    target: there.target(),
    onRemote: undefined,
    isUsed,
    signal,
  });

test('moves commits, stashes, files and the conversation, and disturbs nothing', async () => {
  const [from, to] = await pair({ conversation });
  await asAgent(
    from,
    `${WORK}work one; git switch -qc spike; work two; git switch -q -; echo stashed >a.txt; git stash -q
    printf 'windows\\r\\n' >a.txt; rm b.txt; mkdir b.txt; echo inner >b.txt/inner; rm -r folder; ln -s /etc folder
    echo odd >$'name\\n\\xff'; echo 'exit 0' >run.sh; chmod +x run.sh; git add run.sh
    mkdir -p ${CONVERSATION}/subagents; echo said >${CONVERSATION}.jsonl; echo also >${CONVERSATION}/subagents/a.jsonl
    echo login >~/.claude/.credentials.json; echo other >~/.claude/projects/-slipway-tree/other.jsonl; touch ../git/index.lock`,
  );
  // Git touches an object that it finds it need not write.
  const gitFolder = 'find ../git -type f -printf "%p %s\\n" ! -path "*/objects/*" -printf "%p %T@\\n" | sort';
  const [before, glance] = [await asAgent(from, gitFolder), await glanceAt(from, { withWork: true, signal })];
  const captured = await capture(from);
  expect(await asAgent(from, gitFolder)).toBe(before);
  expect((await glanceAt(from, { withWork: true, signal })).fingerprint).toBe(glance.fingerprint);
  expect(captured.manifest).toMatchObject({ leftOut: [], isComplete: true });

  await restore(to, captured);
  expect(await asAgent(to, STATE)).toBe(await asAgent(from, STATE));
  expect(await asAgent(to, 'find ~ -type f | sort | xargs cat')).toBe('said\nalso');
  expect(to.record.conversation).toEqual(conversation);
  for (const { clone } of [here, there]) expect(await clone.objects.read(captured.manifest.work!.head)).toBeUndefined();

  await asAgent(from, 'echo INNER >b.txt/inner');
  expect((await glanceAt(from, { withWork: true, signal })).fingerprint).not.toBe(glance.fingerprint);
});

test('leaves out and names whatever holds a secret, is included or is too large', async () => {
  const [from, to] = await pair({ conversation, included: ['.env'] });
  await asAgent(
    from,
    `${WORK}git switch -qc clean; work fine; git switch -q -; work kept; work leak ${SECRET}; git rm -q leak; git commit -qm gone
    echo ${SECRET} >a.txt; git stash -q; echo ${SECRET} | base64 >b.txt; echo ${SECRET} >$'\\xff'; touch ${SECRET}.txt
    echo X=1 >.env; git add -f .env; head -c 2000000 /dev/zero >large; echo new >new.txt
    echo output >.gitignore; mkdir output; touch output/built
    mkdir -p ${CONVERSATION}; echo ${SECRET} >${CONVERSATION}.jsonl`,
  );
  const captured = await capture(from);
  const { leftOut, isComplete } = captured.manifest;
  for (const name of ['unpushed commits', 'stash', 'b.txt', '[masked].txt', '.env', 'large', `${ID}.jsonl`])
    expect(leftOut.join('\n')).toContain(name);
  expect(JSON.stringify(captured.manifest)).not.toContain(SECRET);
  expect(isComplete).toBe(false);

  await restore(to, captured);
  expect(await asAgent(to, 'git status --porcelain --ignored; cat b.txt; git log -1 --format=%s clean')).toBe(
    '?? .gitignore\n?? kept\n?? new.txt\nb\nfine',
  );
  const everyObject = await asAgent(to, 'git cat-file --batch-all-objects --batch');
  for (const text of [SECRET, btoa(SECRET), 'X=1']) expect(everyObject).not.toContain(text);
  expect(to.record.conversation).toBeNull();
});

test('leaves out the files that commits have no room for, and does not pack commits that cannot fit', async () => {
  const from = await here.addWorktree();
  const noise = (names: string) => `for name in ${names}; do head -c 1000000 /dev/urandom >$name; done`;
  await asAgent(from, `${noise('1 2 3')}; git add .; git commit -qm Add; ${noise('4 5')}; echo small >small`);
  expect((await capture(from, 4_500_000)).manifest.leftOut).toEqual(['5 (it is too large)']);

  const packing = vi.spyOn(here.clone, 'withQuarantine');
  await expect(capture(from, 2_000_000)).rejects.toMatchObject({ code: 'checkpoint-too-large' });
  expect(packing).not.toHaveBeenCalled();
});

test("keeps an older worktree's own work beside the checkpoint's", async () => {
  const [from, to] = await pair();
  await asAgent(from, `${WORK}work newer; echo newer >a.txt`);
  await asAgent(to, `${WORK}work older; echo older >a.txt; echo loose >loose; touch ../git/index.lock`);
  const captured = await capture(from);

  const { earlierWork } = await restore(to, captured, true);
  expect(await asAgent(to, STATE)).toBe(await asAgent(from, STATE));
  expect(await asAgent(to, `git show ${earlierWork}:{older,a.txt,loose}`)).toBe('older\nolder\nloose');
  expect(await restore(to, captured, true)).toEqual({});
});

test('refuses a damaged pack before it changes a file, and unpacks only what is on the allow-list', async () => {
  const [from, to] = await pair();
  const allowed = `home/${CONVERSATION.slice(2)}`;
  await asAgent(
    from,
    `mkdir -p ${allowed} git/refs; echo planted | tee home/.bashrc git/refs/planted ${allowed}.jsonl; rm a.txt`,
  );
  const captured = await capture(from);
  const before = await asAgent(to, STATE);
  const damaged = { ...captured, bytes: captured.bytes.subarray(0, -30) };
  await expect(restore(to, damaged)).rejects.toMatchObject({ code: 'checkpoint-unusable' });
  expect(await asAgent(to, STATE)).toBe(before);

  await restore(to, {
    ...captured,
    manifest: { ...captured.manifest, conversation, beside: captured.manifest.work!.files },
  });
  expect(await asAgent(to, 'grep -rl planted ~ ../git/refs; test ! -e ../b.txt')).toBe(`/slipway/${allowed}.jsonl`);
});

test('hears what a sender says after its pack has been taken', async () => {
  const [{ active }] = await pair();
  const sender = active.startScript('git pack-objects -q --revs --stdout; exec >&-; sleep 0.3; echo late >&2');
  const request = { signal: new AbortController().signal };
  const { clone } = active.surroundings;
  expect(await clone.withQuarantine((git) => receivePack(active, git, { sender, input: 'HEAD\n' }, request))).toBe(
    'late',
  );
});
