import type { RunEvent } from '@slipway/contract/events';
import { clsx } from 'clsx';
import { Check, ChevronRight, X } from 'lucide-react';
import { useMemo } from 'react';
import { TerminalText } from '../../components/terminal-text.tsx';
import { fieldsOf, subjectOf, toolLabel } from '@slipway/contract/tool-input';

interface ToolRowProps {
  call?: Extract<RunEvent, { type: 'tool-call' }>;
  result?: Extract<RunEvent, { type: 'tool-result' }>;
  isOpen: boolean;
  onToggle: () => void;
}

const editColors = new Map([
  ['old_string', 'bg-bad/8'],
  ['new_string', 'bg-good/8'],
]);

function Part({ name, text }: { name: string; text: string }) {
  return (
    <div className={clsx('px-3 py-2', editColors.get(name))}>
      <dt className="text-xs text-muted">{name}</dt>
      <dd tabIndex={0} className="terminal max-h-80 overflow-y-auto">
        <TerminalText text={text} />
      </dd>
    </div>
  );
}

export function ToolRow({ call, result, isOpen, onToggle }: ToolRowProps) {
  const fields = useMemo(() => (call ? fieldsOf(call.input) : new Map<string, string>()), [call]);
  return (
    <div className="py-0.5">
      <div className="overflow-hidden rounded-md border">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="flex h-7 w-full items-center gap-2 bg-inset/40 px-2 text-left text-xs -outline-offset-2 hover:bg-inset"
        >
          <ChevronRight className={clsx('text-muted transition-transform', isOpen && 'rotate-90')} />
          <span className="max-w-1/2 shrink-0 truncate font-medium">{call ? toolLabel(call.name) : 'Result'}</span>
          <code className="min-w-0 flex-1 truncate text-muted">{subjectOf(fields)}</code>
          {result?.isError === true && <X role="img" aria-label="failed" className="text-bad" />}
          {result?.isError === false && <Check role="img" aria-label="succeeded" className="text-good" />}
        </button>
        {isOpen && (
          <dl className="divide-y border-t">
            {[...fields].map(([name, text]) => (
              <Part key={name} name={name} text={text} />
            ))}
            <Part
              name={result?.isError ? 'error' : 'result'}
              text={result ? result.text || '(empty)' : '(none so far)'}
            />
          </dl>
        )}
      </div>
    </div>
  );
}
