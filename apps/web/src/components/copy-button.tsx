import { Check, Copy } from 'lucide-react';
import { useState } from 'react';

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  // Browsers offer the clipboard on HTTPS and loopback only.
  if (!window.isSecureContext) return null;
  return (
    <button
      type="button"
      aria-label={copied ? 'Copied' : label}
      title={label}
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
      className="inline-grid size-6 shrink-0 place-items-center rounded text-muted hover:bg-inset hover:text-ink"
    >
      {copied ? <Check className="text-good" /> : <Copy />}
    </button>
  );
}
