import { CatchBoundary } from '@tanstack/react-router';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ExternalLink } from './external-link.tsx';

const plugins = [remarkGfm];

const components: Components = {
  a: ({ href, children }) => (
    <ExternalLink href={href} className="link">
      {children}
    </ExternalLink>
  ),
  // Loading an image would tell its host who reads this, and an agent could send data out in its address.
  img: ({ src, alt }) => (
    <ExternalLink href={src} className="link">
      [image{alt && `: ${alt}`}]
    </ExternalLink>
  ),
  input: ({ checked }) => <input type="checkbox" disabled checked={checked} aria-label="Done" />,
};

/** HTML in the text is shown as text. So is Markdown that nests too deeply to render. */
export function RenderedMarkdown({ text }: { text: string }) {
  return (
    <CatchBoundary getResetKey={() => text} errorComponent={() => <p>{text}</p>}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </CatchBoundary>
  );
}
