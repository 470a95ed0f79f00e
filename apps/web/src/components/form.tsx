import { clsx } from 'clsx';
import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** Gets a reader of the named fields, which gives undefined for a blank one. */
  onSubmit: (field: (name: string) => string | undefined, form: HTMLFormElement) => void;
  busy: boolean;
}

/** Submits on Ctrl+Enter or ⌘Enter too, and never twice at once. */
export function Form({ onSubmit, busy, ...props }: FormProps) {
  return (
    <form
      aria-busy={busy}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        if (busy) return;
        const data = new FormData(event.currentTarget);
        onSubmit((name) => {
          const value = data.get(name);
          return typeof value === 'string' && value.trim() ? value : undefined;
        }, event.currentTarget);
      }}
      {...props}
    />
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx('min-w-0 space-y-1', className)}>
      <label htmlFor={id} className="block text-xs font-medium">
        {label}
      </label>
      {cloneElement(children, {
        id,
        'aria-describedby': hintId,
        className: clsx('control block', children.props.className),
      })}
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

/** For fields that hold names, addresses and commands rather than prose. */
export const verbatim = { autoComplete: 'off', autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false } as const;
