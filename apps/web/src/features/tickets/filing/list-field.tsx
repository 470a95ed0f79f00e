import { Field } from '../../../components/form.tsx';
import type { ListedTicket } from './parse-list.ts';

interface ListFieldProps {
  text: string;
  tickets: ListedTicket[];
  isLocked: boolean;
  onChange: (text: string) => void;
}

export function ListField({ text, tickets, isLocked, onChange }: ListFieldProps) {
  return (
    <>
      <Field label="Tickets" hint="One on each line. Lines that are indented below it are its description.">
        <textarea
          required
          autoFocus
          data-autofocus
          readOnly={isLocked}
          className="field-sizing-content max-h-[25vh] min-h-28"
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      {tickets.length > 0 && (
        <ol
          aria-label="To be filed"
          tabIndex={0}
          className="max-h-28 overflow-y-auto rounded-md bg-inset px-2.5 py-1.5 text-xs"
        >
          {tickets.map(({ title, body }, index) => (
            <li key={index} className="truncate py-0.5">
              <span className="mr-2 inline-block w-4 text-right text-muted tabular-nums">{index + 1}</span>
              {title} <span className="text-muted">{body.slice(0, 100)}</span>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
