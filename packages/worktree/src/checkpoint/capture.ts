import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { tailOf, waitFor } from '@slipway/system/processes';
import type { Git } from '../git.ts';
import { receivePack } from '../hand-off/hand-off.ts';
import type { HandOffPolicy } from '../hand-off/policy.ts';
import { weighPack } from '../hand-off/weigh.ts';
import { newStagingPath } from '../layout.ts';
import type { WorktreeRecord } from '../record.ts';
import { pathList, readContents, type Contents } from '../retention/contents.ts';
import type { Worktree } from '../worktree.ts';
import { changedPaths, thoseThatFit } from './choose-files.ts';
import type { Glance } from './glance.ts';
import { commitsOf, MOVING_CONVERSATION, MOVING_REFS, type Manifest, type Work } from './manifest.ts';
import { INCLUDED, Screen, SECRET, type LeftOut } from './screen.ts';
import { SNAPSHOT, SNAPSHOT_AUTHOR } from './scripts.ts';

const NAMES_SHOWN = 50;

export interface CaptureRequest {
  /** `commits` is for when all was committed, and what has changed since is the checks' doing. */
  scope: 'everything' | 'commits' | 'conversation';
  glance: Glance;
  /** The target branch's tip, whose history every runner has. */
  target: string;
  policy: HandOffPolicy;
  maxBytes?: number;
  signal: AbortSignal;
}

export interface Captured {
  manifest: Manifest;
  /** In the staging folder, which no sandbox sees. The caller removes it. */
  pack: string;
}

const NOTHING = { paths: [], leftOut: [] };

const tooLarge = (bytes: number): SlipwayError =>
  new SlipwayError({
    code: 'checkpoint-too-large',
    message: `The unpushed work takes more than ${bytes / MEBIBYTE} MiB.`,
    nextStep: 'Keep large files out of commits, or track them with Git LFS.',
  });

/** Packs what exists only in a worktree. It changes nothing there, so the agent may be at work. */
export async function captureCheckpoint(worktree: Worktree, request: CaptureRequest): Promise<Captured> {
  const { active, record } = worktree;
  const { clone } = active.surroundings;
  const { scope, glance, target, policy, maxBytes = limits.checkpointBytes, signal } = request;
  const maxFileBytes = policy.maxFileMb * MEBIBYTE;
  const weighing = {
    revisions: ['HEAD', `^${target}`],
    // A larger one is left out.
    isPackedWhole: (bytes: number) => bytes <= maxFileBytes,
    negligible: maxBytes / 8,
  };
  const committed = scope === 'conversation' ? 0 : await weighPack(active, { ...weighing, limit: maxBytes, signal });
  if (committed > maxBytes) throw tooLarge(maxBytes);
  const contents =
    scope === 'conversation' ? undefined : await readContents(active, record, { target, lowPriority: false, signal });
  const space = { maxFileBytes, room: maxBytes - committed };
  const changed = contents && scope === 'everything' ? changedPaths(contents, record) : NOTHING;
  const files = thoseThatFit(changed.paths, glance.files, space);
  const conversation = thoseThatFit([...glance.conversation.keys()], glance.conversation, space);
  const lfsObjects = contents?.ownLfsObjects.filter((file) => file.startsWith('lfs/')) ?? [];
  const tips = contents ? [{ commit: contents.head }, ...movingRefs(contents), ...contents.stashes] : [];

  return clone.withQuarantine(async (unsignalled, folder) => {
    const git = unsignalled.with({ signal, env: { ...SNAPSHOT_AUTHOR, GIT_INDEX_FILE: path.join(folder, 'index') } });
    const revisions = [...new Set(tips.map(({ commit }) => commit)), `^${record.head}`, `^${target}`];
    const sender = active.startScript(SNAPSHOT, [contents?.head ?? '', ...revisions], { withHome: true });
    const input = pathList([...files.paths, '', ...conversation.paths, ...lfsObjects.map((file) => `git/${file}`), '']);
    const words = await receivePack(active, git, { sender, input }, { signal });
    const [, filesSnapshot, besideSnapshot] = /^snapshots ([0-9a-f]{40,64}) ([0-9a-f]{40,64})$/m.exec(words) ?? [];
    if (!filesSnapshot || !besideSnapshot) throw new Error(`Could not pack the files: ${words}`);

    const screen = new Screen(git, policy, [target]);
    const screened = contents && (await screenWork(screen, { ...contents, snapshot: filesSnapshot }, record, request));
    const beside = await screen.files(besideSnapshot);
    const work = screened?.work ?? null;
    const leftOut = [changed, files, screened ?? NOTHING, conversation, beside].flatMap((part) => part.leftOut);
    const fromHome = new Set([
      ...conversation.leftOut,
      ...beside.leftOut.filter(({ name }) => name.startsWith('home/')),
    ]);
    // A tool's output or a helper's transcript can be missed, and the conversation itself cannot.
    const hasConversation =
      glance.conversation.size > 0 &&
      MOVING_CONVERSATION.test(record.conversation?.id ?? '') &&
      [...fromHome].every(({ name }) => name.includes(`/${record.conversation?.id}/`));
    const manifest: Manifest = {
      version: 1,
      work,
      beside: beside.commit,
      conversation: hasConversation ? record.conversation : null,
      leftOut: describe(leftOut).map((text) => policy.secrets.mask(text)),
      isComplete: leftOut.every((part) => fromHome.has(part) || part.cause === INCLUDED),
    };
    const pack = newStagingPath(clone.folders);
    // Pushed commits go along, since the remote's branch may be rewritten or deleted before they are needed.
    await writePack(git, [beside.commit, ...(work ? commitsOf(work) : []), `^${target}`], pack, { maxBytes, signal });
    return { manifest, pack };
  });
}

const movingRefs = ({ tips }: Contents): Work['refs'] =>
  tips.filter(({ ref }) => MOVING_REFS.test(ref)).map(({ ref, commit }) => ({ ref, commit }));

function describe(leftOut: readonly LeftOut[]): string[] {
  const shown = leftOut.slice(0, NAMES_SHOWN).map(({ name, cause }) => `${name} (${cause})`);
  return leftOut.length > shown.length ? [...shown, `${leftOut.length - shown.length} more`] : shown;
}

/** If HEAD's commits cannot move, their changes still do: as uncommitted ones, on top of the last commit that can. */
async function screenWork(
  screen: Screen,
  contents: Contents & { snapshot: string },
  { branch, base, remoteHead, head: handedOff }: WorktreeRecord,
  { glance, policy }: CaptureRequest,
): Promise<{ work: Work; leftOut: LeftOut[] }> {
  const leftOut: LeftOut[] = [];
  const passes = async (name: string, commit: string): Promise<boolean> => {
    const cause = policy.secrets.find(name).length > 0 ? SECRET : await screen.faultOf(commit);
    if (cause) leftOut.push({ name, cause });
    return !cause;
  };

  let { head } = contents;
  if (!(await passes('the unpushed commits of HEAD', head)))
    head = (await screen.faultOf(handedOff)) ? base : handedOff;
  const refs: Work['refs'] = [];
  for (const { ref, commit } of movingRefs(contents)) {
    const tip = { ref, commit: ref === glance.headRef ? head : commit };
    if (await passes(ref, tip.commit)) refs.push(tip);
  }
  const stashes: Work['stashes'] = [];
  for (const stash of contents.stashes)
    if (await passes(`the stash "${stash.subject}"`, stash.commit)) stashes.push(stash);
  for (const state of contents.unfinished)
    leftOut.push({ name: state, cause: 'a merge or rebase was under way, so files may hold conflict markers' });

  const files = await screen.files(contents.snapshot, head);
  const headRef = refs.find(({ ref }) => ref === glance.headRef)?.ref ?? null;
  return {
    work: { branch, base, remoteHead, head, headRef, refs, stashes, files: files.commit },
    leftOut: [...leftOut, ...files.leftOut],
  };
}

async function writePack(
  git: Git,
  revisions: readonly string[],
  file: string,
  { maxBytes, signal }: { maxBytes: number; signal: AbortSignal },
): Promise<void> {
  const packer = git.start(['pack-objects', '-q', '--revs', '--stdout', '--delta-base-offset', '--window=0']);
  const complaint = tailOf(packer.stderr);
  packer.stdin.end(revisions.map((revision) => `${revision}\n`).join(''));
  async function* withinLimit(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of chunks) {
      if ((bytes += chunk.length) > maxBytes) throw tooLarge(maxBytes);
      yield chunk;
    }
  }
  try {
    const written = pipeline(packer.stdout, withinLimit, createWriteStream(file, { mode: 0o600 }));
    const [code] = await Promise.all([waitFor(packer, signal), written]);
    if (code !== 0) throw new Error(`Could not pack the commits: ${complaint()}`);
  } catch (error) {
    packer.kill();
    await rm(file, { force: true });
    throw error;
  }
}
