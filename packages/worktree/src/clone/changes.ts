import { SlipwayError } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import type { ChangedFile, Diff } from '@slipway/contract/work';
import { capture, outputOf } from '@slipway/system/processes';
import { REMOTE_BRANCHES, type Clone } from './clone.ts';

const DIFF = ['diff-tree', '-r', '--find-renames', '--no-ext-diff', '--no-textconv'];

export async function changedFiles({ git }: Clone, from: string, to: string): Promise<ChangedFile[]> {
  const fields = await git.fields([...DIFF, '--numstat', '-z', from, to]);
  const count = (text = '-'): number | null => (text === '-' ? null : Number(text));
  const files: ChangedFile[] = [];
  for (let at = 0; at < fields.length; at++) {
    const [, added, deleted, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(fields[at] ?? '') ?? [];
    // A rename has no path here; its old and new paths follow.
    files.push({ path: path || (fields[(at += 2)] ?? ''), added: count(added), deleted: count(deleted) });
  }
  return files;
}

export function commitSubjects({ git }: Clone, from: string, to: string): Promise<string[]> {
  return git.fields(['log', '-z', '--reverse', '--no-merges', '--format=%s', `${from}..${to}`]);
}

export async function readDiff(clone: Clone, key: string): Promise<Diff> {
  const handedOff = await clone.handedOff(key);
  if (!handedOff) return { base: null, head: null, files: [], patch: '', truncated: false };
  const { fork, head } = handedOff;
  const [files, patch] = await Promise.all([changedFiles(clone, fork, head), readPatch(clone, fork, head)]);
  return { base: fork, head, files, ...patch };
}

async function readPatch({ git }: Clone, from: string, to: string): Promise<Pick<Diff, 'patch' | 'truncated'>> {
  const running = git.start([...DIFF, '--patch', from, to], { config: ['core.quotePath=false'] });
  let bytes = 0;
  running.stdout.on('data', (chunk: Buffer) => (bytes += chunk.length) > limits.diffBytes && running.kill());
  const finished = await capture(running);
  if (bytes <= limits.diffBytes)
    return { patch: bytes > 0 ? `${outputOf(finished, 'git diff')}\n` : '', truncated: false };
  const lastWholeFileEnd = finished.stdout.lastIndexOf('\ndiff --git ', limits.diffBytes) + 1;
  return { patch: finished.stdout.toString('utf8', 0, lastWholeFileEnd), truncated: true };
}

/** The handed-off commits that the remote lacks, in base64. */
export async function readBundle(clone: Clone, key: string): Promise<{ head: string | null; bundle: string | null }> {
  const { head } = (await clone.handedOff(key)) ?? {};
  if (!head) return { head: null, bundle: null };
  const unpushed = [`refs/tickets/${key}/head`, '--not', `--glob=${REMOTE_BRANCHES}*`];
  if (!(await clone.git.text(['rev-list', '-1', ...unpushed]))) return { head, bundle: null };
  const finished = await clone.git
    .attempt(['bundle', 'create', '--quiet', '-', ...unpushed], { maxBytes: limits.bundleBytes })
    .catch((cause: unknown) => {
      throw new SlipwayError(
        {
          code: 'bundle-failed',
          message: `The unpushed commits of ${key} could not be packed within ${limits.bundleBytes / MEBIBYTE} MiB.`,
          nextStep: `Look at them with \`slipway worktree shell ${key}\`, or have them pushed first.`,
        },
        { cause },
      );
    });
  outputOf(finished, 'git bundle');
  return { head, bundle: finished.stdout.toString('base64') };
}
