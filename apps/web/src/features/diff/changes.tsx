import type { Comment } from '@slipway/contract/api/steps';
import type { Ticket } from '@slipway/contract/api/tickets';
import { countOf } from '@slipway/contract/number-text';
import type { Diff } from '@slipway/contract/work';
import { useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Download, MessageSquare } from 'lucide-react';
import { useCallback, useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { LineCounts } from '../../components/line-counts.tsx';
import { VirtualRows } from '../../components/virtual-rows.tsx';
import { download } from '../../lib/download.ts';
import { useCan } from '../../lib/session.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { commentsQuery } from '../tickets/api/get-ticket.ts';
import { ReviewComment } from '../tickets/review-comment.tsx';
import { replyHints } from '../tickets/states.ts';
import { DiffRow, FileHeading } from './diff-row.tsx';
import { codeOf, toRows, type DiffRow as Row } from './diff-rows.ts';
import { DraftBox } from './draft-box.tsx';
import { idOf, placeOf, useDraftComments, type DraftComment } from './drafts.ts';
import { FileTree } from './file-tree.tsx';
import { SendReview } from './send-review.tsx';

const QUOTED_CHARACTERS = 300;

/** The run that answers a comment moves the lines, so from then on it stands under its file's heading. */
function isAt(row: Row, comment: Comment): boolean {
  const isOnLine = comment.state !== 'answered' && comment.line !== null;
  if (row.kind === 'file') return !isOnLine && comment.path === row.file.path;
  return row.kind === 'line' && isOnLine && idOf(comment) === idOf(placeOf(row));
}

export function Changes({ ticket, diff }: { ticket: Ticket; diff: Diff }) {
  const { files } = diff;
  const { rows, starts } = useMemo(() => toRows(diff), [diff]);
  const totals = useMemo(() => {
    const sum = (side: 'added' | 'deleted'): number => files.reduce((lines, file) => lines + (file[side] ?? 0), 0);
    return { added: sum('added'), deleted: sum('deleted') };
  }, [files]);
  const { data: comments = [] } = useQuery(commentsQuery(ticket.key));
  const drafts = useDraftComments(ticket.key);
  const canReview = useCan('member') && replyHints[ticket.state] !== undefined;
  const [opened, setOpened] = useState<number>();
  const [isSending, setIsSending] = useState(false);

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index]?.kind === 'file' ? 36 : 20),
    overscan: 20,
  });
  const topRow = virtualizer.range?.startIndex ?? 0;
  const current = starts.findLastIndex((start) => start <= topRow);
  const currentFile = files[current];
  const goTo = useCallback(
    (index: number): void => {
      const start = starts[index];
      if (start !== undefined) virtualizer.scrollToIndex(start, { align: 'start' });
    },
    [starts, virtualizer],
  );
  useShortcuts({ j: () => goTo(current + 1), k: () => goTo(current - 1) });

  const quote = (row: Row): string => (row.kind === 'line' ? codeOf(row).slice(0, QUOTED_CHARACTERS) : '');
  const isInPlace = (draft: DraftComment): boolean =>
    rows.some((row) => row.kind === 'line' && quote(row) === draft.code && idOf(placeOf(row)) === idOf(draft));
  // One listener for all rows, so that a row need not be drawn again when the review changes.
  const startComment = ({ target }: MouseEvent): void => {
    const index = Number(
      (target as Element).closest('[data-comment]')?.closest('[data-index]')?.getAttribute('data-index'),
    );
    const row = rows[index];
    if (row?.kind !== 'line') return;
    drafts.save({ ...placeOf(row), text: drafts.find(placeOf(row))?.text ?? '', code: quote(row) });
    setOpened(index);
  };

  const renderRow = (index: number): ReactNode => {
    const row = rows[index] as Row;
    const draft = row.kind === 'line' && canReview ? drafts.find(placeOf(row)) : undefined;
    const shown = draft?.code === quote(row) ? draft : undefined;
    const sent = comments.filter((comment) => isAt(row, comment));
    return (
      <>
        <DiffRow row={row} canComment={canReview} />
        {(shown || sent.length > 0) && (
          <div className="space-y-2 border-y bg-page p-2.5 *:max-w-2xl">
            {sent.map((comment) => (
              <ReviewComment key={comment.id} comment={comment} />
            ))}
            {shown && (
              <DraftBox
                draft={shown}
                drafts={drafts}
                autoFocus={opened === index}
                onFocus={() => setOpened(undefined)}
              />
            )}
          </div>
        )}
      </>
    );
  };

  return (
    <div className="flex min-h-0 flex-1 flex-col contain-size">
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-3.5">
        <p className="mr-auto text-xs font-medium">
          {countOf(files.length, 'file')} <LineCounts {...totals} />
        </p>
        {!diff.truncated && (
          <Button
            variant="quiet"
            aria-label="Download the patch"
            title="Download the patch"
            onClick={() => download(`${ticket.key}.patch`, [diff.patch], 'text/x-diff')}
          >
            <Download />
          </Button>
        )}
        {canReview && (
          <Button
            variant={drafts.written.length > 0 ? 'primary' : 'secondary'}
            title="Click a line's number to comment on it"
            onClick={() => setIsSending(true)}
          >
            <MessageSquare />{' '}
            {drafts.written.length > 0 ? `Send ${countOf(drafts.written.length, 'comment')}` : 'Review'}
          </Button>
        )}
      </div>
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <div className="flex shrink-0 flex-col py-1.5 max-md:border-b md:w-56 md:border-r">
          <FileTree files={files} current={current} onChoose={goTo} />
        </div>
        <div className="relative -mt-px min-h-0 min-w-0 flex-1">
          <div
            ref={scroller}
            role="region"
            aria-label="Diff"
            tabIndex={0}
            onClick={startComment}
            className="absolute inset-0 overflow-y-auto"
          >
            <div aria-hidden className="sticky top-0 z-10 h-0">
              {currentFile && topRow > 0 && <FileHeading file={currentFile} />}
            </div>
            <VirtualRows virtualizer={virtualizer}>{renderRow}</VirtualRows>
          </div>
        </div>
      </div>
      {isSending && (
        <SendReview ticketKey={ticket.key} drafts={drafts} isInPlace={isInPlace} onClose={() => setIsSending(false)} />
      )}
    </div>
  );
}
