import { Trash2 } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import type { DraftComment, Drafts } from './drafts.ts';

interface DraftBoxProps {
  draft: DraftComment;
  drafts: Drafts;
  autoFocus?: boolean;
  onFocus?: () => void;
}

export function DraftBox({ draft, drafts, ...focus }: DraftBoxProps) {
  const place = `${draft.path}, ${draft.side === 'old' ? 'old ' : ''}line ${draft.line}`;
  return (
    <div className="flex items-start gap-1">
      <textarea
        {...focus}
        aria-label={`Comment on ${place}`}
        placeholder="What should the agent change here?"
        rows={1}
        dir="auto"
        value={draft.text}
        onChange={({ target }) => drafts.save({ ...draft, text: target.value })}
        onKeyDown={({ key, currentTarget }) => {
          if (key !== 'Escape') return;
          currentTarget.blur();
          if (!draft.text.trim()) drafts.remove(draft);
        }}
        className="control field-sizing-content max-h-60 min-w-0 resize-none"
      />
      <Button variant="quiet" aria-label={`Remove the comment on ${place}`} onClick={() => drafts.remove(draft)}>
        <Trash2 />
      </Button>
    </div>
  );
}
