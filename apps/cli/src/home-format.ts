import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { parseJson } from '@slipway/contract/json';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { slipwayHome } from '@slipway/system/home';
import { VERSION } from '@slipway/system/version';
import { note } from './output.ts';

/**
 * Covers the home's layout, the embedded PostgreSQL's major version, and each file in it that has no version of its own:
 * the runner's journals and the guard's state. Raise it when an older release would misread any of them.
 */
const HOME_FORMAT = 1;

interface Mark {
  format: number;
  /** The release that used it last, and where it lay then. */
  version: string;
  path: string;
}

const markFile = (): string => path.join(slipwayHome(), 'format.json');

function parseMark(text: string): Mark {
  const mark = parseJson(text) as Mark | null | undefined;
  if (mark && Number.isInteger(mark.format)) return mark;
  throw new SlipwayError({
    code: 'home-unusable',
    message: `${markFile()} is damaged, so the release that made this home is not known.`,
    nextStep: 'If no newer Slipway has used this home, delete that file.',
  });
}

export async function refuseNewerHome(): Promise<Mark | undefined> {
  const text = await readTextIfExists(markFile());
  const mark = text === undefined ? undefined : parseMark(text);
  if (!mark || mark.format <= HOME_FORMAT) return mark;
  throw new SlipwayError({
    code: 'home-newer',
    message: `${slipwayHome()} was written by Slipway ${mark.version}, in a newer format than ${VERSION} reads.`,
    nextStep: 'Upgrade Slipway, or set SLIPWAY_HOME to another folder. The home has not been changed.',
  });
}

/** Comes before anything else is written in the home. */
export async function enterHome(): Promise<void> {
  const last = await refuseNewerHome();
  await mkdir(slipwayHome(), { recursive: true, mode: 0o700 });
  const mark: Mark = { format: HOME_FORMAT, version: VERSION, path: await realpath(slipwayHome()) };
  if (JSON.stringify(last) === JSON.stringify(mark)) return;
  if (last && last.path !== mark.path) {
    await note(
      `This home was at ${last.path}. Its worktrees follow it, but agents' hooks and the runner's service do not: if you use them, run \`slipway guard install\` and \`slipway runner install\` again.`,
    );
  }
  await writePrivateFile(markFile(), JSON.stringify(mark));
}
