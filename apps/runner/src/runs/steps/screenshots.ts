import { lstatSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { imageTypeOf } from '@slipway/contract/image-type';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { EVIDENCE_FOLDER } from '@slipway/project/environment';
import { capture } from '@slipway/system/processes';
import { unlessAborted } from '@slipway/system/tasks';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { partsOf } from '@slipway/worktree/layout';
import type { WorkingRun } from '../run-context.ts';

export interface Screenshot {
  name: string;
  content: Buffer;
}

/** One more than the limits, to tell that they were passed. */
const READ = `cd "$1" || exit 0
count=0
for file in *; do
  [ -f "$file" ] && [ ! -L "$file" ] || continue
  [ $((count++)) -le ${limits.screenshots} ] || break
  printf '%s\\0' "$file"; head -c ${limits.screenshotBytes + 1} "./$file" | base64; printf '\\0'
done`;

const outsideOf = ({ folder }: ActiveWorktree): string => path.join(partsOf(folder).tmp, EVIDENCE_FOLDER);

export function makeEvidenceFolder(active: ActiveWorktree): void {
  if (!lstatSync(outsideOf(active), { throwIfNoEntry: false })) mkdirSync(outsideOf(active));
}

/** Only saves a sandbox. The files are read inside one, where a link leads nowhere new. */
function mayHaveFiles(active: ActiveWorktree): boolean {
  try {
    return lstatSync(outsideOf(active)).isDirectory() && readdirSync(outsideOf(active)).length > 0;
  } catch {
    return false;
  }
}

async function readFiles({ worktree: { active }, signal }: WorkingRun): Promise<Screenshot[]> {
  const running = active.spawn('program', [
    'bash',
    '--norc',
    '-c',
    READ,
    'slipway',
    `${active.inside.tmp}/${EVIDENCE_FOLDER}`,
  ]);
  const maxBytes = (limits.screenshots + 1) * limits.screenshotBytes * 1.5;
  const { stdout } = await capture(running, { signal, maxBytes, timeoutMs: active.surroundings.gitTimeoutMs });
  const files = stdout.toString().matchAll(/([^\0]+)\0([^\0]*)\0/gy);
  return Array.from(files, ([, name = '', content = '']) => ({ name, content: Buffer.from(content, 'base64') }));
}

function freeName(original: string, extension: string, taken: readonly Screenshot[]): string {
  const stem = path.parse(original).name.replace(/\W+/g, '-').replace(/^-|-$/g, '').slice(0, 80) || 'screenshot';
  const isTaken = (name: string): boolean => taken.some((other) => other.name.toLowerCase() === name.toLowerCase());
  let name = `${stem}.${extension}`;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}.${extension}`;
  return name;
}

/** Sends the server the images that the agent and the checks have left as evidence. */
export async function takeScreenshots(run: WorkingRun): Promise<Screenshot[]> {
  const { worktree, transcript, secrets, link, lease, signal } = run;
  if (!mayHaveFiles(worktree.active)) return [];
  const taken: Screenshot[] = [];
  const leaveOut = (name: string, cause: string): void =>
    transcript.notice('warning', `${name} is left out of the evidence: ${cause}.`);

  for (const [index, { name, content }] of (await readFiles(run)).entries()) {
    const image = imageTypeOf(content);
    if (index >= limits.screenshots)
      leaveOut(`${name}, with any after it,`, `only ${limits.screenshots} files are read`);
    else if (!image) leaveOut(name, 'it is not a PNG, JPEG or WebP image');
    else if (content.length > limits.screenshotBytes)
      leaveOut(name, `it has over ${limits.screenshotBytes / MEBIBYTE} MiB`);
    else if (secrets.find(`${name}\n${content.toString()}`).length > 0) leaveOut(name, 'it holds a secret');
    else taken.push({ name: freeName(name, image.extension, taken), content });
  }
  const screenshots = taken.map(({ name, content }) => ({ name, content: content.toString('base64') }));
  if (taken.length > 0) await unlessAborted(link.call('saveScreenshots', { ...lease, screenshots }), signal);
  return taken;
}
