import { HOLE } from './effects.ts';
import { hasOption, readArguments, valuesOf } from './options.ts';

/** A command that another runs. */
export type Inner = { folder?: string; variables?: Record<string, string> } & (
  | { argv: string[] }
  | { script: string; args?: string[] }
  /** A shell that takes its commands from standard input. */
  | { readsInput: true }
);

type Unwrap = (args: readonly string[]) => Inner[];

const inOrder = (args: readonly string[], valued = '') => readArguments(args, valued, { inOrder: true });

/** `skipped` counts the operands before the command, such as a time limit. */
const prefix =
  (valued = '', skipped = 0): Unwrap =>
  (args) => [{ argv: inOrder(args, valued).operands.slice(skipped) }];

/** For `env` and `sudo`, which also set variables and the folder. */
const withSettings =
  (valued: string, folderOptions: string): Unwrap =>
  (args) => {
    const parsed = inOrder(args, `${valued} ${folderOptions}`);
    const split = valuesOf(parsed, '-S --split-string').flatMap((text) => text.split(/\s+/).filter(Boolean));
    const argv = [...split, ...parsed.operands];
    const variables: Record<string, string> = {};
    while (/^(\w+=|-$)/.test(argv[0] ?? '')) {
      const [name = '', ...value] = argv.shift()?.split('=') ?? [];
      variables[name] = value.join('=');
    }
    return [{ argv, variables, folder: valuesOf(parsed, folderOptions).at(-1) }];
  };

const shell: Unwrap = (args) => {
  const words = args.map((word) => word.replace(/^\+(?=[a-zA-Z]+$)/, '-'));
  const parsed = inOrder(words, '-o -O --rcfile --init-file');
  const [script, , ...rest] = parsed.operands;
  if (hasOption(parsed, '-n --version --help')) return [];
  if (hasOption(parsed, '-c')) return [{ script: script ?? '', args: rest }];
  return script === undefined || hasOption(parsed, '-s') || isStream(script) ? [{ readsInput: true }] : [];
};

export const isStream = (file: string): boolean => /^(-$|\/dev\/(stdin|fd\/))/.test(file);

const xargs: Unwrap = (args) => {
  const parsed = inOrder(args, '-I -J -n -P -L -d -s -E -a --max-args --max-procs --delimiter --arg-file');
  const [marker = hasOption(parsed, '-i --replace') ? '{}' : undefined] = valuesOf(parsed, '-I -J');
  const argv = parsed.operands.length > 0 ? parsed.operands : ['echo'];
  return [{ argv: marker ? argv.map((word) => word.replaceAll(marker, HOLE)) : [...argv, HOLE] }];
};

const find: Unwrap = (args) => {
  const words = args.filter((word) => !/^-[HLP]$/.test(word));
  const expression = words.findIndex((word) => /^[-(!]/.test(word));
  const starts = expression < 0 ? [] : expression === 0 ? ['.'] : words.slice(0, expression);
  return starts.flatMap((start) =>
    words.flatMap((word, index): Inner[] => {
      // Whatever is found lies beneath the start.
      const found = `${start}/found`;
      if (word === '-delete') return [{ argv: ['rm', found] }];
      if (!/^-(exec|ok)(dir)?$/.test(word)) return [];
      const end = words.findIndex((one, at) => at > index && (one === ';' || one === '+'));
      const isInFolder = word.endsWith('dir');
      const command = words.slice(index + 1, end < 0 ? undefined : end);
      const argv = command.map((one) => one.replaceAll('{}', isInFolder ? './found' : found));
      return [{ argv, folder: isInFolder ? start : undefined }];
    }),
  );
};

const flock: Unwrap = (args) => {
  const [, first = '', ...rest] = inOrder(args, '-w --timeout -E').operands;
  return /^(-c|--command)$/.test(first) ? [{ script: rest[0] ?? '' }] : [{ argv: [first, ...rest] }];
};

const WRAPPERS = new Map<string, Unwrap>([
  ...['sh', 'bash', 'dash', 'zsh', 'ksh'].map((name) => [name, shell] as const),
  ...['nohup', 'setsid', 'caffeinate', 'unbuffer', 'busybox'].map((name) => [name, prefix()] as const),
  ['env', withSettings('-u --unset -S --split-string', '-C --chdir')],
  ['sudo', withSettings('-u --user -g --group -p -h', '-D --chdir')],
  ['doas', prefix('-u')],
  ['exec', prefix('-a')],
  ['nice', prefix('-n --adjustment')],
  ['ionice', prefix('-c -n')],
  ['stdbuf', prefix('-i -o -e')],
  ['time', prefix('-f --format -o --output')],
  ['timeout', prefix('-k --kill-after -s --signal', 1)],
  ['watch', (args) => [{ script: inOrder(args, '-n --interval').operands.join(' ') }]],
  [
    'trap',
    (args) =>
      inOrder(args)
        .operands.slice(0, 1)
        .map((script) => ({ script })),
  ],
  ['npx', (args) => valuesOf(inOrder(args, '-c --call'), '-c --call').map((script) => ({ script }))],
  ['flock', flock],
  ['xargs', xargs],
  ['find', find],
]);

export const unwrap = (program: string, args: readonly string[]): Inner[] => WRAPPERS.get(program)?.(args) ?? [];
