import type { ChangedFile } from '@slipway/contract/work';
import { clsx } from 'clsx';
import { memo, useState } from 'react';
import { countOf } from '../../lib/format.ts';
import type { DiffRow as Row, LineRow } from './diff-rows.ts';
import { tokensOf } from './highlight.ts';

const FOLDED_LINE_CHARACTERS = 2000;

export function LineCounts({ added, deleted }: Pick<ChangedFile, 'added' | 'deleted'>) {
  if (added === null) return <span className="shrink-0 text-xs text-muted">binary</span>;
  return (
    <span className="shrink-0 text-xs tabular-nums">
      <span className="text-good">+{added}</span> <span className="text-bad">−{deleted}</span>
    </span>
  );
}

export function FileHeading({ file }: { file: ChangedFile }) {
  return (
    <div className="flex min-h-9 items-center gap-3 border-y bg-inset px-3 py-1">
      <h2 className="min-w-0 flex-1 font-mono text-xs font-semibold">{file.path}</h2>
      <LineCounts {...file} />
    </div>
  );
}

function Code({ block, indexInBlock }: LineRow) {
  const [isWhole, setIsWhole] = useState(false);
  const text = block.lines[indexInBlock] ?? '';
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
  return tokensOf(block, indexInBlock).map(({ types, content }, index) => (
    // Not a class: grammars use names, such as `table`, that are utility classes here.
    <span key={index} data-token={types.at(-1)}>
      {content}
    </span>
  ));
}

export const DiffRow = memo(function DiffRow({ row }: { row: Row }) {
  if (row.kind === 'file') return <FileHeading file={row.file} />;
  if (row.kind === 'note') return <p className="terminal bg-accent/5 px-3 text-muted">{row.text}</p>;
  const number = 'w-11 shrink-0 pr-1.5 text-right whitespace-nowrap text-muted select-none';
  return (
    <div className={clsx('terminal flex', { 'bg-good/9': row.sign === '+', 'bg-bad/9': row.sign === '-' })}>
      <span className={clsx(number, 'max-sm:hidden')}>{row.oldNumber}</span>
      <span className={number}>{row.newNumber}</span>
      <span className="w-5 shrink-0 text-center text-muted select-none">{row.sign}</span>
      <code className="min-w-0 flex-1 pr-3">
        <Code {...row} />
      </code>
    </div>
  );
});
