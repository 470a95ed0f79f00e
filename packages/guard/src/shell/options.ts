export interface Arguments {
  /** By name with its dashes. A flag's value is empty. */
  options: Array<[name: string, value: string]>;
  operands: string[];
}

/**
 * Splits arguments as getopt does. `valued` lists the options that take a value, as in `-t --target-directory`. With
 * `inOrder` the first operand ends the options, as it does for a program that runs another.
 */
export function readArguments(args: readonly string[], valued = '', { inOrder = false } = {}): Arguments {
  const takesValue = new Set(valued.split(' '));
  const rest = [...args].reverse();
  const result: Arguments = { options: [], operands: [] };
  for (let word = rest.pop(); word !== undefined && word !== '--'; word = rest.pop()) {
    if (!word.startsWith('-') || word === '-') {
      result.operands.push(word);
      if (inOrder) break;
    } else if (word.startsWith('--')) {
      const [name = '', ...value] = word.split('=');
      result.options.push([name, value.length === 0 && takesValue.has(name) ? (rest.pop() ?? '') : value.join('=')]);
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        result.options.push([name, takesValue.has(name) ? word.slice(at + 1) || (rest.pop() ?? '') : '']);
        if (takesValue.has(name)) break;
      }
    }
  }
  result.operands = result.operands.concat(rest.reverse());
  return result;
}

/** The values of the options with one of these names. */
export const valuesOf = ({ options }: Arguments, names: string): string[] =>
  options.filter(([name]) => names.split(' ').includes(name)).map(([, value]) => value);

export const hasOption = (parsed: Arguments, names: string): boolean => valuesOf(parsed, names).length > 0;
