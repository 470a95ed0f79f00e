import { clsx } from 'clsx';

interface ChoicesProps<Value extends string> {
  label: string;
  value: Value;
  choices: readonly (readonly [value: Value, label: string, count?: number])[];
  onChange: (value: Value) => void;
}

/** A row of buttons of which one is pressed. */
export function Choices<Value extends string>({ label, value, choices, onChange }: ChoicesProps<Value>) {
  return (
    <div
      role="group"
      aria-label={label}
      className="inline-flex max-w-full shrink-0 overflow-x-auto rounded-md bg-ink/6 p-0.5"
    >
      {choices.map(([choice, text, count]) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          onClick={() => onChange(choice)}
          className={clsx(
            'h-7 rounded px-2.5 font-medium whitespace-nowrap',
            choice === value
              ? 'bg-[light-dark(var(--color-surface),var(--color-line-strong))] shadow-xs'
              : 'text-muted hover:text-ink',
          )}
        >
          {text} {count !== undefined && <span className="font-normal">{count.toLocaleString('en')}</span>}
        </button>
      ))}
    </div>
  );
}
