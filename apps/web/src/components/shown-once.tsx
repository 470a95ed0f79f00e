import { CopyButton } from './copy-button.tsx';

export function ShownOnce({ label, value, children }: { label: string; value: string; children: string }) {
  return (
    <div role="status" className="space-y-2 rounded-lg border bg-inset/60 p-3">
      <p>{children}</p>
      <div className="flex items-center gap-2">
        <input
          aria-label={label}
          readOnly
          value={value}
          onFocus={({ target }) => target.select()}
          className="control font-mono text-xs"
        />
        <CopyButton text={value} label="Copy" />
      </div>
    </div>
  );
}
