import { Button } from '../../components/button.tsx';
import { Field, Form } from '../../components/form.tsx';

interface ReasonFormProps {
  label: string;
  action: string;
  busy: boolean;
  onSubmit: (reason: string) => void;
}

export function ReasonForm({ label, action, busy, onSubmit }: ReasonFormProps) {
  return (
    <Form className="flex flex-wrap items-end gap-2" busy={busy} onSubmit={(field) => onSubmit(field('reason') ?? '')}>
      <Field label={label} className="grow basis-56">
        <input name="reason" required autoFocus maxLength={2000} autoComplete="off" />
      </Field>
      <Button type="submit" disabled={busy}>
        {action}
      </Button>
    </Form>
  );
}
