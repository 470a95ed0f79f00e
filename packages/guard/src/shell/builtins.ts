import path from 'node:path';
import { hasHole, HOLE, pathFrom, type ShellState } from './effects.ts';
import { hasOption, readArguments, valuesOf } from './options.ts';
import type { Words } from './words.ts';

export const withVariables = (state: ShellState, variables: Record<string, string>): ShellState => ({
  ...state,
  variables: { ...state.variables, ...variables },
});

function moveTo(state: ShellState, folder: string, { isPhysical = false } = {}): ShellState {
  const joined = pathFrom(state.cwd, folder);
  // The shell takes `link/..` as `.`, unless it is told otherwise.
  const cwd = isPhysical || hasHole(joined) ? joined : path.resolve(joined);
  return { ...withVariables(state, { OLDPWD: state.cwd }), cwd };
}

function changeFolder(args: readonly string[], state: ShellState, words: Words): ShellState {
  const parsed = readArguments(args);
  const [given = words.variable('HOME') ?? HOLE] = parsed.operands;
  const isSearched = Boolean(state.variables.CDPATH) && !/^\.{0,2}(\/|$)/.test(given);
  const folder = given === '-' ? (words.variable('OLDPWD') ?? HOLE) : isSearched ? HOLE : given;
  return moveTo(state, folder, { isPhysical: hasOption(parsed, '-P') });
}

const assigned = (names: readonly string[], value: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, value]));

/** The state after a command that changes the shell itself, or undefined for any other. */
export function runBuiltin(
  program: string,
  args: readonly string[],
  state: ShellState,
  words: Words,
): ShellState | undefined {
  switch (program) {
    case 'cd':
      return changeFolder(args, state, words);
    case 'pushd': {
      const folder = args.find((word) => !/^[-+]/.test(word)) ?? HOLE;
      return { ...moveTo(state, folder), stack: [state.cwd, ...state.stack] };
    }
    case 'popd':
      return { ...moveTo(state, state.stack[0] ?? HOLE), stack: state.stack.slice(1) };
    case 'export':
    case 'declare':
    case 'typeset':
    case 'local':
    case 'readonly': {
      const parsed = readArguments(args);
      const pairs = parsed.operands.flatMap((word) => {
        const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
        return name ? [[name, hasOption(parsed, '-n') ? HOLE : value] as const] : [];
      });
      return withVariables(state, Object.fromEntries(pairs));
    }
    case 'unset':
      return withVariables(state, assigned(readArguments(args).operands, ''));
    case 'read':
      return withVariables(state, assigned([...readArguments(args, '-d -n -N -p -t -u').operands, 'REPLY'], HOLE));
    case 'printf':
      return withVariables(state, assigned(valuesOf(readArguments(args, '-v', { inOrder: true }), '-v'), HOLE));
    case 'shift':
    case 'set': {
      const positions = Object.keys(state.variables).filter((name) => /^(\d+|[@*])$/.test(name));
      const isChanged = program === 'shift' || args.includes('--') || readArguments(args, '-o').operands.length > 0;
      return isChanged ? withVariables(state, assigned(positions, HOLE)) : state;
    }
    default:
      return undefined;
  }
}
