import type { Comment } from '@slipway/contract/api/steps';
import { Bot } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { ExternalLink } from '../../components/external-link.tsx';
import { Markdown } from '../../components/markdown.tsx';

const stateLooks = {
  waiting: { label: 'Waiting', tone: 'muted' },
  working: { label: 'Being worked on', tone: 'accent' },
  answered: { label: 'Answered', tone: 'good' },
} as const;

export function ReviewComment({ comment: { author, path, line, url, text, state, answer } }: { comment: Comment }) {
  const { label, tone } = stateLooks[state];
  return (
    <article className="card space-y-1.5 px-3 py-2">
      <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
        <span className="font-medium text-ink">{author}</span>
        <code className="mr-auto">{path && [path, line].filter(Boolean).join(':')}</code>
        {url && (
          <ExternalLink href={url} className="link">
            On the code host
          </ExternalLink>
        )}
        <Badge tone={tone}>{label}</Badge>
      </p>
      <Markdown text={text} />
      {answer && (
        <div className="flex gap-2 border-t pt-2">
          <Bot role="img" aria-label="Agent" className="mt-0.75 text-muted" />
          <div className="min-w-0 flex-1">
            <Markdown text={answer} />
          </div>
        </div>
      )}
    </article>
  );
}
