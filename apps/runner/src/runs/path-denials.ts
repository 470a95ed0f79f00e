import { existsSync } from 'node:fs';
import type { Denial } from '@slipway/project/door/network-rules';
import { isWithin } from '@slipway/system/folders';
import type { Surroundings } from '@slipway/worktree/active-worktree';

const FAILED_ACCESS = /No such file or directory|ENOENT|[Nn]ot found|does not exist|Read-only file system|EROFS/;
const OWN_PATH = /^\/(slipway|proc|dev)(\/|$)/;
const PATHS = /(?<=^|[\s'"`‘(])(?:\/[\w.@+-]+){2,}/g;
const MAX_LINES = 20;

/**
 * The kernel reports no denial, only a missing or read-only file. So a complaint about a path that the machine has
 * and the sandbox lacks is explained for people. The agent is not told, since it may not learn what exists.
 */
export function findPathDenials(
  text: string,
  { sandboxes, hidden }: Pick<Surroundings, 'sandboxes' | 'hidden'>,
): Denial[] {
  if (!FAILED_ACCESS.test(text)) return [];
  const lines = text.split('\n').filter((line) => FAILED_ACCESS.test(line));
  return lines.slice(0, MAX_LINES).flatMap((line) => {
    // The last, since a line often starts with the program that complains.
    const file = line.match(PATHS)?.at(-1);
    if (!file || OWN_PATH.test(file)) return [];
    if (/Read-only|EROFS/.test(line)) {
      return [
        {
          text: `The sandbox may not write ${file}.`,
          nextStep: 'No setting allows it. A ticket writes only its worktree, its home and /tmp.',
        },
      ];
    }
    if (!existsSync(file) || sandboxes.shows(file, hidden())) return [];
    const nextStep = hidden().some((folder) => isWithin(file, folder))
      ? "No setting allows it: it belongs to a primary checkout, another ticket or the runner. `.worktreeinclude` can copy a checkout's ignored files."
      : "To show it read-only, the runner's owner adds it to `mounts` in runner.yml, and restarts Slipway.";
    return [{ text: `The sandbox does not show ${file}.`, nextStep }];
  });
}
