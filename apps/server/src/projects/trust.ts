import { hasCode } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';

const normal = (handle: string): string => handle.replace(/^@/, '').toLowerCase();

/** `handles` are what identifies one person: never a display name, which anybody can choose. */
export function isListed(project: { settings: unknown }, handles: readonly string[]): boolean {
  const listed = new Set((project.settings as ProjectSettings).trusted?.map(normal));
  return handles.some((handle) => listed.has(normal(handle)));
}

/**
 * Whether a login may start or steer work: it is on the project's list, or can push. The host is asked once for each
 * login, so make a new check for each pass. It rejects if the host cannot tell now, or will not and there is no list.
 */
export function createTrustCheck(
  project: { settings: unknown },
  host: { canWrite(login: string): Promise<boolean> },
): (login: string) => Promise<boolean> {
  const answers = new Map<string, Promise<boolean>>();
  const hasList = Boolean((project.settings as ProjectSettings).trusted?.length);
  // Gitea tells only a repository's admins who may write. The project's list then has to do.
  const ask = (login: string): Promise<boolean> =>
    host
      .canWrite(login)
      .catch((error: unknown) =>
        hasList && hasCode(error, 'token-not-allowed') ? false : Promise.reject(error as Error),
      );
  return (login) => {
    const answer = answers.get(login) ?? (isListed(project, [login]) ? Promise.resolve(true) : ask(login));
    answers.set(login, answer);
    return answer;
  };
}
