import { parseRemote } from '@slipway/contract/remote';

export interface RepositoryLinks {
  folder(path: string): string;
  image(path: string): string;
}

const PAGES: Record<string, { folder: string; image: string; query?: string } | undefined> = {
  github: { folder: 'tree', image: 'blob', query: '?raw=true' },
  gitlab: { folder: '-/tree', image: '-/raw' },
  gitea: { folder: 'src/commit', image: 'media/commit' },
};

/** Addresses of a commit's files on the code host, which shows them to whoever may read the repository. */
export function linksTo(
  { codeHost, remote }: { codeHost: string; remote: string },
  commit: string,
): RepositoryLinks | undefined {
  const [pages, parsed] = [PAGES[codeHost], parseRemote(remote)];
  if (!pages || !parsed || parsed.kind === 'path') return undefined;
  const origin =
    parsed.kind === 'http' ? new URL(remote).origin : `https://${parsed.hostname.replace(/^(alt)?ssh\./, '')}`;
  const repository = `${origin}/${parsed.path.replace(/^\/|(\.git)?\/?$/g, '')}`;
  const to = (page: string, path: string): string => `${repository}/${page}/${commit}/${path.replace(/[^\w./-]/g, '')}`;
  return { folder: (path) => to(pages.folder, path), image: (path) => to(pages.image, path) + (pages.query ?? '') };
}
