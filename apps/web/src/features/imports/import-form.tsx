import { hasCode } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { countOf } from '@slipway/contract/number-text';
import { checkImportSize, decodeTable } from '@slipway/contract/ticket-files';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { FileUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { Field } from '../../components/form.tsx';
import { api } from '../../lib/api.ts';
import { ImportResult } from './import-result.tsx';

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Windows: Western',
  'windows-1250': 'Windows: Central European',
  'windows-1251': 'Windows: Cyrillic',
  macintosh: 'Mac OS Roman',
  'utf-16le': 'UTF-16',
};

const OPTIONS = [
  ['includeFinished', 'Include finished and archived rows'],
  ['includeComments', 'Include comments, whoever wrote them'],
] as const;

interface Choice {
  /** Read once, so that what is filed is what was previewed, even if the file changes meanwhile. */
  file?: { name: string; size: number; bytes: Promise<ArrayBuffer> };
  encoding: string;
  includeFinished: boolean;
  includeComments: boolean;
}

async function send(project: string, { file, encoding, ...options }: Choice, dryRun: boolean) {
  if (!file) return undefined;
  checkImportSize(file.name, file.size);
  const text = decodeTable(file.name, new Uint8Array(await file.bytes), encoding);
  return api('POST /imports', { body: { project, text, dryRun, ...options } });
}

export function ImportForm({ project }: { project: string }) {
  const [choice, setChoice] = useState<Choice>({ encoding: 'utf-8', includeFinished: false, includeComments: false });
  const change = (changes: Partial<Choice>): void => setChoice({ ...choice, ...changes });
  const {
    mutate,
    data: result,
    error,
    isPending,
    variables: isPreview,
  } = useMutation({
    mutationFn: (dryRun: boolean) => send(project, choice, dryRun),
  });
  useEffect(() => mutate(true), [mutate, project, choice]);

  function choose(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (!file) return;
    const bytes = file.slice(0, limits.importBytes).arrayBuffer();
    change({ file: { name: file.name, size: file.size, bytes }, encoding: 'utf-8' });
    // Or the same file, once corrected, could not be chosen again.
    input.value = '';
  }

  return (
    <div className="space-y-4">
      <label className="relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong p-5 text-center outline-accent hover:bg-inset/60 has-focus-visible:outline-2">
        <FileUp className="size-5 text-muted" />
        <span className="font-medium">{choice.file?.name ?? 'Choose a CSV or TSV file, or drop it here'}</span>
        <span className="text-xs text-muted">
          {choice.file ? 'Choose or drop another' : 'Nothing is filed until you have seen the preview.'}
        </span>
        <input
          type="file"
          aria-label="File"
          accept=".csv,.tsv,.txt,.tab"
          onChange={({ target }) => choose(target)}
          className="absolute inset-0 w-full cursor-pointer opacity-0"
        />
      </label>
      <div className="flex flex-wrap gap-x-6 gap-y-2">
        {OPTIONS.map(([name, label]) => (
          <label key={name} className="flex items-center gap-2">
            <input
              type="checkbox"
              checked={choice[name]}
              onChange={({ target }) => change({ [name]: target.checked })}
            />
            {label}
          </label>
        ))}
      </div>
      <Failure error={error}>
        {hasCode(error, 'server-unreachable', 'unexpected-reply', 'database-stopped') && (
          <Button onClick={() => mutate(true)}>Preview again</Button>
        )}
      </Failure>
      {(hasCode(error, 'wrong-encoding') || choice.encoding !== 'utf-8') && (
        <Field label="Encoding" className="max-w-64">
          <select value={choice.encoding} onChange={({ target }) => change({ encoding: target.value })}>
            {Object.entries(ENCODINGS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </Field>
      )}
      {isPending && choice.file && (
        <p role="status" className="text-muted">
          {isPreview ? 'Reading the file…' : 'Filing the tickets…'}
        </p>
      )}
      {result?.dryRun && (
        <div className="flex flex-wrap items-center justify-between gap-2 border-t pt-4">
          <h3 className="font-semibold">Preview</h3>
          <Button variant="primary" disabled={result.tickets.length === 0} onClick={() => mutate(false)}>
            {result.tickets.length === 0
              ? 'Nothing to file'
              : `File ${countOf(result.tickets.length, 'ticket')} in ${project}`}
          </Button>
        </div>
      )}
      {result?.dryRun === false && (
        <Callout
          tone="muted"
          role="status"
          message={`Filed ${countOf(result.tickets.length, 'ticket')} in the backlog of ${project}.`}
        >
          <Link to="/" search={{ project }} className="link">
            Open the board
          </Link>
        </Callout>
      )}
      {result && <ImportResult result={result} />}
    </div>
  );
}
