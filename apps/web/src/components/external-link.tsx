import type { ComponentProps } from 'react';
import { externalUrl } from '../lib/links.ts';

/** A link to an address that Slipway did not write. Any but a web or mail address stays text. */
export function ExternalLink({ href, children, ...props }: ComponentProps<'a'>) {
  const url = externalUrl(href);
  if (!url) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer" {...props}>
      {children}
    </a>
  );
}
