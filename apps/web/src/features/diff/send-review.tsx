import { Button, Kbd } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Form } from '../../components/form.tsx';
import { useDraft } from '../../lib/draft.ts';
import { MODIFIER_KEY } from '../../lib/shortcuts.ts';
import { useSendReview } from '../tickets/api/change-ticket.ts';
import { DraftBox } from './draft-box.tsx';
import { idOf, type DraftComment, type Drafts } from './drafts.ts';
import { useState } from 'react';

interface SendReviewProps {
  ticketKey: string;
  drafts: Drafts;
  /** False if the diff no longer has that code on that line. */
  isInPlace: (draft: DraftComment) => boolean;
  onClose: () => void;
}

export function SendReview({ ticketKey, drafts, isInPlace, onClose }: SendReviewProps) {
  const [summary, setSummary] = useDraft(`review.${ticketKey}`);
  const send = useSendReview(ticketKey);
  // A comment keeps its box while it is being rewritten.
  const [places] = useState(drafts.written);
  const submit = (): void => {
    const comments = drafts.written.map((draft) => {
      const { path, side, line, text, code } = draft;
      return isInPlace(draft) ? { path, side, line, text } : { path, text: `About \`${code.trim()}\`:\n\n${text}` };
    });
    send.mutateAsync({ comments, text: summary.trim() || undefined }).then(
      () => {
        drafts.clear();
        setSummary('');
        onClose();
      },
      () => undefined,
    );
  };

  return (
    <Dialog title="Send your review" onClose={onClose}>
      <Form className="space-y-3" busy={send.isPending} onSubmit={submit}>
        {places
          .flatMap((place) => drafts.find(place) ?? [])
          .map((draft) => (
            <div key={idOf(draft)} className="space-y-1">
              <p className="truncate font-mono text-xs text-muted">
                <span className="text-ink">
                  {draft.path}:{draft.line}
                </span>{' '}
                {draft.code}
              </p>
              {!isInPlace(draft) && (
                <p className="text-xs text-warn">This line has changed since, so the comment quotes it.</p>
              )}
              <DraftBox draft={draft} drafts={drafts} />
            </div>
          ))}
        <Field label="About the change as a whole" hint="One run takes all of it, and answers each comment.">
          <textarea
            data-autofocus
            required={drafts.written.length === 0}
            value={summary}
            onChange={({ target }) => setSummary(target.value)}
            className="field-sizing-content max-h-60 min-h-16"
          />
        </Field>
        <Failure error={send.error} />
        <div className="flex justify-end">
          <Button type="submit" variant="primary" disabled={send.isPending}>
            Start a follow-up run <Kbd>{`${MODIFIER_KEY} ↵`}</Kbd>
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
