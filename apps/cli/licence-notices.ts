import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  private?: boolean;
  dependencies?: Record<string, string>;
}

/** The licence and notice files of every package that the one in `root` depends on at run time. */
export function licenceNotices(root: string): string {
  const notices: string[] = [];
  const folders = new Set([realpathSync(root)]);
  for (const folder of folders) {
    const manifestFile = path.join(folder, 'package.json');
    const manifest = JSON.parse(readFileSync(manifestFile, 'utf8')) as Manifest;
    if (!manifest.private) notices.push(noticeOf(folder, manifest));

    const searchPaths = createRequire(manifestFile).resolve.paths('a-package') ?? [];
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      const installed = searchPaths.map((modules) => path.join(modules, name)).find((found) => existsSync(found));
      if (!installed) throw new Error(`${name}, which ${manifest.name} needs, is not installed.`);
      folders.add(realpathSync(installed));
    }
  }
  const heading = 'Slipway is built with these packages, each under its own licence.';
  return `${[heading, ...new Set(notices.sort())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder: string, { name, version, license = 'see below' }: Manifest): string {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /licen[cs]e|^notice|^copying/i.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
