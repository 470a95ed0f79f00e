import path from 'node:path';
import { pathFrom, type Effect } from './effects.ts';
import { hasOption, readArguments, valuesOf } from './options.ts';

type PathKind = 'run' | 'read' | 'write' | 'remove' | 'link';
type Touched = Partial<Record<PathKind, string[]>>;
type Reader = (args: readonly string[]) => Touched;

const TARGET_FOLDER = '-t --target-directory';

/** For programs that take sources and then a destination. `sources` says what becomes of the former. */
const transfer =
  (valued: string, sources?: PathKind): Reader =>
  (args) => {
    const parsed = readArguments(args, valued);
    const { operands } = parsed;
    const [folder] = valued.includes(TARGET_FOLDER) ? valuesOf(parsed, TARGET_FOLDER) : [];
    const destination = folder ?? (operands.length > 1 ? operands.pop() : '.') ?? '.';
    const created = operands.map((source) => `${destination}/${path.basename(source)}`);
    const kind = hasOption(parsed, '--remove-source-files') ? 'remove' : sources;
    return { write: [destination, ...created], ...(kind && { [kind]: operands }) };
  };

const operands =
  (kind: PathKind, valued = '', skipped = 0): Reader =>
  (args) => ({ [kind]: readArguments(args, valued).operands.slice(skipped) });

const option =
  (kind: PathKind, names: string): Reader =>
  (args) => ({ [kind]: valuesOf(readArguments(args, names), names) });

/** `sed` and `perl`, whose first operand is the script unless an option gave one. */
const editor =
  (scriptOptions: string): Reader =>
  (args) => {
    // BSD's `-i ''` and GNU's `-i.bak` both carry a suffix.
    const words = args.filter(Boolean).map((word) => word.replace(/^(-[a-zA-Z]*i)\W.*/, '$1'));
    const parsed = readArguments(words, scriptOptions);
    const files = parsed.operands.slice(hasOption(parsed, scriptOptions) ? 0 : 1);
    return hasOption(parsed, '-i --in-place') ? { write: files } : { read: files };
  };

const tar: Reader = ([first = '', ...rest]) => {
  const parsed = readArguments([first.replace(/^(?!-)/, '-'), ...rest], '-C --directory -f --file');
  if (hasOption(parsed, '-c --create')) return { write: valuesOf(parsed, '-f --file').filter((file) => file !== '-') };
  return hasOption(parsed, '-x --extract') ? { write: [valuesOf(parsed, '-C --directory').at(-1) ?? '.'] } : {};
};

const copy: Reader = (args) => {
  const isLink = hasOption(readArguments(args, TARGET_FOLDER), '-l --link -s --symbolic-link');
  return transfer(`${TARGET_FOLDER} -S --suffix`, isLink ? 'link' : undefined)(args);
};

const named = (names: string, reader: Reader) => names.split(' ').map((name) => [name, reader] as const);

const READERS = new Map<string, Reader>([
  ['cp', copy],
  ['mv', transfer(`${TARGET_FOLDER} -S --suffix`, 'remove')],
  ['ln', transfer(`${TARGET_FOLDER} -S --suffix`, 'link')],
  ['install', transfer(`${TARGET_FOLDER} -m --mode -o --owner -g --group`)],
  ['rsync', transfer('-e --rsh --exclude --include --exclude-from -f --filter')],
  ...named('rm rmdir unlink', operands('remove')),
  ...named('tee shred', operands('write')),
  ['touch', operands('write', '-r --reference -d --date -t')],
  ['mkdir', operands('write', '-m --mode')],
  ['truncate', operands('write', '-s --size -r --reference')],
  ...named('chmod chown chgrp', (args) => ({ write: args.filter((word) => !/^-[RfvchHLP-]/.test(word)).slice(1) })),
  ['sed', editor('-e --expression -f --file')],
  ['perl', editor('-e -E')],
  ['dd', (args) => ({ write: args.flatMap((word) => /^of=(.+)/s.exec(word)?.[1] ?? []) })],
  ['tar', tar],
  ['unzip', option('write', '-d')],
  ...named('curl sort', option('write', '-o --output --output-dir')),
  ['wget', option('write', '-O --output-document -P --directory-prefix')],
  ['patch', option('run', '-d --directory')],
  ...named('make ninja', option('run', '-C --directory')),
  ...named('npm npx pnpm yarn bun', option('run', '-C --prefix --dir --cwd')),
  ...named('uv poetry', option('run', '--directory --project')),
  ...named('go cargo', option('run', '-C')),
  ...named('cat head tail less more bat nl wc grep rg awk jq', operands('read')),
]);

/** The files that a well-known program reads and writes, as far as its arguments show them. */
export function fileEffects(program: string, args: readonly string[], cwd: string): Effect[] {
  return Object.entries(READERS.get(program)?.(args) ?? {}).flatMap(([kind, files]) =>
    files.filter((file) => file !== '-').map((file) => ({ kind: kind as PathKind, path: pathFrom(cwd, file) })),
  );
}
