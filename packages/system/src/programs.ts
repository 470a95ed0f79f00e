import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';

/** The absolute folders of a PATH. A relative one would let a repository supply the program. */
export const searchFolders = (searchPath = process.env.PATH ?? ''): string[] =>
  searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));

export function findProgram(name: string, searchPath?: string): string | undefined {
  return searchFolders(searchPath)
    .map((folder) => path.join(folder, name))
    .find(isExecutableFile);
}

function isExecutableFile(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
