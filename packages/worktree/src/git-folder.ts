import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Makes a git folder without `git init`, whose result depends on the machine's templates and git's version. */
export function writeGitFolder(folder: string, files: Record<string, string>): void {
  for (const part of ['objects/info', 'objects/pack', 'refs/heads', 'refs/tags', 'hooks', 'info']) {
    mkdirSync(path.join(folder, part), { recursive: true });
  }
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
}
