import type { Ticket } from '@slipway/contract/api/tickets';
import { needOf } from '@slipway/contract/ticket-needs';
import { clsx } from 'clsx';
import { Button, Kbd } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Form } from '../../components/form.tsx';
import { useDraft } from '../../lib/draft.ts';
import { MODIFIER_KEY } from '../../lib/shortcuts.ts';
import { useReply } from './api/change-ticket.ts';
import { replyHints } from './states.ts';

export const focusReply = (within: ParentNode | undefined): void =>
  within?.querySelector<HTMLElement>('textarea[name=reply]')?.focus();

export function ReplyForm({ ticket, className }: { ticket: Ticket; className?: string }) {
  const [text, setText] = useDraft(`reply.${ticket.key}`);
  const reply = useReply(ticket.key);
  const need = needOf(ticket);
  const hint = need === 'plan' || need === 'approval' ? 'Or say what to change…' : replyHints[ticket.state];

  // A ticket can end while a person types. Their text stays in reach.
  if (!hint && !text) return null;
  const send = (): void => {
    if (!text.trim()) return;
    // Unlike the callbacks of `mutate`, this goes on when the page was left. `reply.error` shows a failure.
    reply.mutateAsync(text).then(
      () => setText(''),
      () => undefined,
    );
  };

  return (
    <Form className={clsx('space-y-2', className)} busy={reply.isPending} onSubmit={send}>
      <Failure error={reply.error} />
      <div className="flex items-end gap-2">
        <textarea
          name="reply"
          aria-label="Reply"
          aria-keyshortcuts="r"
          rows={1}
          dir="auto"
          readOnly={reply.isPending}
          placeholder={hint}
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
