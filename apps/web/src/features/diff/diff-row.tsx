import { countOf } from '@slipway/contract/number-text';
import type { ChangedFile } from '@slipway/contract/work';
import { clsx } from 'clsx';
import { memo, useState } from 'react';
import { LineCounts } from '../../components/line-counts.tsx';
import { codeOf, type DiffRow as Row, type LineRow } from './diff-rows.ts';
import { tokensOf } from './highlight.ts';

const FOLDED_LINE_CHARACTERS = 2000;

export function FileHeading({ file }: { file: ChangedFile }) {
  return (
    <div className="flex min-h-9 items-center gap-3 border-y bg-inset px-3 py-1">
      <h2 className="min-w-0 flex-1 font-mono text-xs font-semibold">{file.path}</h2>
      <LineCounts {...file} />
    </div>
  );
}

function Code({ row }: { row: LineRow }) {
  const [isWhole, setIsWhole] = useState(false);
  const text = codeOf(row);
  if (text.length > FOLDED_LINE_CHARACTERS && !isWhole) {
    return (
      <>
        {text.slice(0, FOLDED_LINE_CHARACTERS)}{' '}
        <button type="button" className="link" onClick={() => setIsWhole(true)}>
          Show {countOf(text.length - FOLDED_LINE_CHARACTERS, 'more character')}
        </button>
      </>
    );
  }
  return tokensOf(row.block, row.indexInBlock).map(({ types, content }, index) => (
    // Not a class: grammars use names, such as `table`, that are utility classes here.
    <span key={index} data-token={types.at(-1)}>
      {content}
    </span>
  ));
}

export const DiffRow = memo(function DiffRow({ row, canComment }: { row: Row; canComment: boolean }) {
  if (row.kind === 'file') return <FileHeading file={row.file} />;
  if (row.kind === 'note') return <p className="terminal bg-accent/5 px-3 text-muted">{row.text}</p>;
  const gutter = 'flex shrink-0 text-right whitespace-nowrap text-muted select-none *:w-10 *:pr-1.5';
  const numbers = (
    <>
      <span className="max-sm:hidden">{row.oldNumber}</span>
      <span>{row.newNumber}</span>
    </>
  );
  return (
    <div className={clsx('terminal flex', { 'bg-good/9': row.sign === '+', 'bg-bad/9': row.sign === '-' })}>
      {canComment ? (
        <button
          type="button"
          data-comment
          aria-label={`Comment on ${row.newNumber ? `line ${row.newNumber}` : `old line ${row.oldNumber}`}`}
          title="Comment on this line"
          className={clsx(gutter, 'hover:bg-action hover:text-white')}
        >
          {numbers}
        </button>
      ) : (
        <span className={gutter}>{numbers}</span>
      )}
      <span className="w-5 shrink-0 text-center text-muted select-none">{row.sign}</span>
      <code className="min-w-0 flex-1 pr-3">
        <Code row={row} />
      </code>
    </div>
  );
});
