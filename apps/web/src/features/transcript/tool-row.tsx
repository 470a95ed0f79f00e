import type { RunEvent } from '@slipway/contract/events';
import { fieldsOf, inTree, subjectOf, toolLabel } from '@slipway/contract/tool-input';
import { clsx } from 'clsx';
import { Check, ChevronRight, X } from 'lucide-react';
import { useMemo } from 'react';
import { LineCounts } from '../../components/line-counts.tsx';
import { TerminalText } from '../../components/terminal-text.tsx';
import { editsOf, type Edit } from './edits.ts';

interface ToolRowProps {
  call?: Extract<RunEvent, { type: 'tool-call' }>;
  result?: Extract<RunEvent, { type: 'tool-result' }>;
  isOpen: boolean;
  onToggle: () => void;
}

const lineColors = { '+': 'bg-good/9', '-': 'bg-bad/9', ' ': '', '@': 'text-muted' };

function Part({ name, text }: { name: string; text: string }) {
  return (
    <div className="px-3 py-2">
      <dt className="text-xs text-muted">{name}</dt>
      <dd tabIndex={0} className="terminal max-h-80 overflow-y-auto">
        <TerminalText text={text} />
      </dd>
    </div>
  );
}

function EditPart({ edit: { path, lines } }: { edit: Edit }) {
  return (
    <div>
      <dt className="px-3 py-1.5 text-xs text-muted">{inTree(path)}</dt>
      <dd tabIndex={0} className="terminal max-h-80 overflow-y-auto">
        {lines.map(({ sign, text }, index) => (
          <div key={index} className={clsx('flex pr-3', lineColors[sign])}>
            <span className="w-6 shrink-0 text-center text-muted select-none">{sign === '@' ? ' ' : sign}</span>
            <span className="min-w-0">{text}</span>
          </div>
        ))}
      </dd>
    </div>
  );
}

export function ToolRow({ call, result, isOpen, onToggle }: ToolRowProps) {
  const { fields, edits } = useMemo(
    () => ({ fields: call ? fieldsOf(call.input) : new Map<string, string>(), edits: call ? editsOf(call.input) : [] }),
    [call],
  );
  const isEdit = edits.length > 0;
  const count = (wanted: string): number =>
    edits.flatMap(({ lines }) => lines).filter(({ sign }) => sign === wanted).length;
  const subject = isEdit ? [...new Set(edits.map(({ path }) => inTree(path)))].join(', ') : subjectOf(fields);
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
          <code className="min-w-0 flex-1 truncate text-muted">{subject}</code>
          {isEdit && <LineCounts added={count('+')} deleted={count('-')} />}
          {result?.isError === true && <X role="img" aria-label="failed" className="text-bad" />}
          {result?.isError === false && <Check role="img" aria-label="succeeded" className="text-good" />}
        </button>
        {isOpen && (
          <dl className="divide-y border-t">
            {isEdit
              ? edits.map((edit, index) => <EditPart key={index} edit={edit} />)
              : [...fields].map(([name, text]) => <Part key={name} name={name} text={text} />)}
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
