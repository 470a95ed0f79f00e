import type { Ticket } from '@slipway/contract/api/tickets';
import { useRef } from 'react';
import { Button, Kbd } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Form } from '../../components/form.tsx';
import { useDraft } from '../../lib/draft.ts';
import { MODIFIER_KEY, useShortcuts } from '../../lib/shortcuts.ts';
import { useReply } from './api/change-ticket.ts';
import { replyHints } from './states.ts';

export function ReplyForm({ ticket: { key, state } }: { ticket: Ticket }) {
  const [text, setText] = useDraft(`reply.${key}`);
  const reply = useReply(key);
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcuts({ r: () => box.current?.focus() });

  // A ticket can end while a person types. Their text stays in reach.
  if (!replyHints[state] && !text) return null;
  const send = (): void => {
    if (!text.trim()) return;
    // Unlike the callbacks of `mutate`, this goes on when the page was left. `reply.error` shows a failure.
    reply.mutateAsync(text).then(
      () => setText(''),
      () => undefined,
    );
  };

  return (
    <Form
      className="sticky bottom-0 z-10 space-y-2 border-t bg-surface p-2.5 sm:px-5"
      busy={reply.isPending}
      onSubmit={send}
    >
      <Failure error={reply.error} />
      <div className="flex items-end gap-2">
        <textarea
          ref={box}
          aria-label="Reply"
          aria-keyshortcuts="r"
          rows={1}
          dir="auto"
          readOnly={reply.isPending}
          placeholder={replyHints[state]}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key: pressed, currentTarget }) => pressed === 'Escape' && currentTarget.blur()}
          className="control field-sizing-content max-h-[30dvh] min-w-0 resize-none placeholder:truncate"
        />
        <Button type="submit" variant={text.trim() ? 'primary' : 'secondary'} disabled={reply.isPending}>
          Send <Kbd>{`${MODIFIER_KEY} ↵`}</Kbd>
        </Button>
      </div>
    </Form>
  );
}
