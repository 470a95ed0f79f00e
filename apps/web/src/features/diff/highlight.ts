import { normalizeTokens, Prism, type Token } from 'prism-react-renderer';
import type { Block } from './diff-rows.ts';

/** Grammars take long over minified code, which nobody reads for its colours. */
const LONGEST_LINE = 500;

/** Where a file's extension is not the name of its grammar. */
const grammarNames: Record<string, string> = {
  mjs: 'js',
  cjs: 'js',
  mts: 'ts',
  cts: 'ts',
  rs: 'rust',
  h: 'c',
  cc: 'cpp',
  hpp: 'cpp',
};

const highlighted = new WeakMap<Block, Token[][]>();

function highlight({ path, lines }: Block): Token[][] {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  const grammar = Prism.languages[grammarNames[extension] ?? extension];
  // The tokens are split into lines at a carriage return too, which would shift every later line.
  if (typeof grammar !== 'object' || lines.some((line) => line.length > LONGEST_LINE || line.includes('\r'))) {
    return lines.map((content) => [{ types: [], content }]);
  }
  return normalizeTokens(Prism.tokenize(lines.join('\n'), grammar));
}

/** Highlights a block when its first line comes into view. */
export function tokensOf(block: Block, index: number): Token[] {
  const tokens = highlighted.get(block) ?? highlight(block);
  highlighted.set(block, tokens);
  return tokens[index]?.filter(({ empty }) => !empty) ?? [];
}
