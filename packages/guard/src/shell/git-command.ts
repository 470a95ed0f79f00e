import { hasHole, hidden, pathFrom, type Effect } from './effects.ts';
import { readArguments, valuesOf } from './options.ts';

/** Each of these aims git at a repository, also when another program runs it. */
export const AIMING_VARIABLES = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_COMMON_DIR',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
];

const GLOBAL_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env';

export interface GitCommand {
  subcommand: string;
  effects: Effect[];
  /** Shell commands that git is told to run. */
  scripts: string[];
}

/** The other repositories and folders that a subcommand changes. */
function placesOf(subcommand: string, args: readonly string[]): string[] {
  const parsed = readArguments(args, '-b -B --branch --depth -o --output --output-directory --file --separate-git-dir');
  const { operands } = parsed;
  const outputs = valuesOf(parsed, '--output --output-directory --separate-git-dir');
  if (subcommand === 'init') return [...outputs, ...operands];
  if (subcommand === 'clone') return [...outputs, ...operands.slice(1, 2)];
  if (subcommand === 'worktree') return operands.slice(1, operands[0] === 'move' ? 3 : 2);
  if (subcommand === 'push') return operands.slice(0, 1).map((remote) => remote.replace(/^file:\/\//, ''));
  if (subcommand === 'archive' || subcommand === 'format-patch') return [...outputs, ...valuesOf(parsed, '-o')];
  if (subcommand !== 'config') return outputs;
  const setting = operands.findIndex((word) => word.toLowerCase() === 'core.worktree');
  const files = valuesOf(readArguments(args, '-f --file'), '-f --file');
  return [...files, ...(setting < 0 ? [] : operands.slice(setting + 1))];
}

function scriptsOf(subcommand: string, args: readonly string[]): string[] {
  if (subcommand === 'rebase') return valuesOf(readArguments(args, '-x --exec'), '-x --exec');
  const start = args.indexOf(subcommand === 'submodule' ? 'foreach' : 'run');
  if (start < 0 || (subcommand !== 'submodule' && subcommand !== 'bisect')) return [];
  return [readArguments(args.slice(start + 1), '', { inOrder: true }).operands.join(' ')];
}

/** `aims` are the values of those `AIMING_VARIABLES` that are set. */
export function readGitCommand(args: readonly string[], cwd: string, aims: readonly string[]): GitCommand {
  const parsed = readArguments(args, GLOBAL_OPTIONS, { inOrder: true });
  const [subcommand = '', ...rest] = parsed.operands;
  const settings = valuesOf(parsed, '-c').map((setting) => /^([^=]*)=?(.*)$/s.exec(setting)?.slice(1) ?? []);
  const settingsLike = (pattern: RegExp): string[] =>
    settings.filter(([name = '']) => pattern.test(name)).map(([, value = '']) => value);
  const folder = valuesOf(parsed, '-C').reduce(pathFrom, cwd);
  const given = [...aims, ...valuesOf(parsed, '--git-dir --work-tree'), ...settingsLike(/^core\.worktree$/i)];
  const repositories = [folder, ...given.map((place) => pathFrom(folder, place))];
  const places = placesOf(subcommand, rest).map((place) => pathFrom(folder, place));
  const effects: Effect[] = [...repositories, ...places].map((path) => ({ kind: 'git', path }));

  const names = [subcommand, ...parsed.options.map(([name]) => name), ...settings.map(([name = '']) => name)];
  if (names.some(hasHole))
    effects.push(hidden("git's subcommand, or an option before it, is computed", 'Write those words out.'));
  if (repositories.some(hasHole))
    effects.push(hidden('the folder that git runs in is computed', 'Print the path first, then write it out.'));
  if (subcommand === 'commit' && given.length === 0) effects.push({ kind: 'commit', path: folder });
  const aliases = settingsLike(/^alias\./i).map((alias) => (alias.startsWith('!') ? alias.slice(1) : `git ${alias}`));
  return { subcommand, effects, scripts: [...aliases, ...scriptsOf(subcommand, rest)] };
}
