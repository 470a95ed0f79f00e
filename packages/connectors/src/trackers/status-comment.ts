import { cutText } from '../cut-text.ts';
import { stripInvisible } from '../hidden-text.ts';
import { plainLine, quote } from '../inert-markdown.ts';
import type { Tracker } from './tracker.ts';

/** Slipway's one comment on an issue, in a form that each tracker's markup can be made from. */
export interface StatusComment {
  /** Tells it from the comments of other projects that watch the same issue. */
  project: string;
  headline: string;
  paragraphs: Paragraph[];
}

/** `quoted` is Markdown from an agent. Nothing in any of them can mention a person or close an issue. */
export type Paragraph = { text: string; url?: string } | { quoted: string };

const LINE_CHARACTERS = 1000;
/** Jira's limit for a whole comment is the least, at 32,767. */
const QUOTED_CHARACTERS = 8000;

/** Linear and Jira have no hidden marks, so the comment is known by its opening words. */
const OPENING = /^\*{0,2}Slipway \\?\(([\w.\\-]+?)\\?\):/;
const openingOf = ({ project }: StatusComment): string => `Slipway (${project}):`;

/** The project whose status this is, if it is one. */
export const statusProjectOf = (markdown: string): string | undefined =>
  OPENING.exec(markdown)?.[1]?.replaceAll('\\', '');

export function toMarkdown(comment: StatusComment): string {
  const paragraphs = comment.paragraphs.map((paragraph) => {
    if ('quoted' in paragraph) return quote(paragraph.quoted, QUOTED_CHARACTERS);
    // GitLab takes a line that begins with a slash for a command.
    const text = plainLine(paragraph.text, LINE_CHARACTERS).replace(/^\//, '\\/');
    return paragraph.url ? `[${text}](${new URL(paragraph.url).href.replaceAll(')', '%29')})` : text;
  });
  return [`**${openingOf(comment)}** ${plainLine(comment.headline, LINE_CHARACTERS)}`, ...paragraphs].join('\n\n');
}

const line = (text: string): string => cutText(stripInvisible(text).replace(/\s+/g, ' ').trim(), LINE_CHARACTERS);
const block = (text: string): string => cutText(stripInvisible(text).trim(), QUOTED_CHARACTERS);

export function toAdf(comment: StatusComment): unknown {
  const text = (value: string, ...marks: object[]) => ({
    type: 'text',
    text: value || '…',
    ...(marks[0] && { marks }),
  });
  const paragraph = (...content: object[]) => ({ type: 'paragraph', content });
  const paragraphs = comment.paragraphs.map((part) => {
    if (!('quoted' in part)) {
      return paragraph(text(line(part.text), ...(part.url ? [{ type: 'link', attrs: { href: part.url } }] : [])));
    }
    const lines = block(part.quoted).split(/\n+/);
    // The limit counts the JSON, so many short lines go into one node.
    if (lines.length > 100) return { type: 'codeBlock', content: [text(block(part.quoted))] };
    return { type: 'blockquote', content: lines.map((one) => paragraph(text(one))) };
  });
  const first = paragraph(text(openingOf(comment), { type: 'strong' }), text(` ${line(comment.headline)}`));
  return { type: 'doc', version: 1, content: [first, ...paragraphs] };
}

export function toWiki(comment: StatusComment): string {
  const escaped = (text: string): string =>
    line(text)
      .replace(/\\/g, '&#92;')
      .replace(/[[\]{}|!*_^~]/g, '\\$&');
  const paragraphs = comment.paragraphs.map((part) => {
    if ('quoted' in part) return `{noformat}\n${block(part.quoted).replace(/\{(?=noformat)/gi, '{ ')}\n{noformat}`;
    if (!part.url) return escaped(part.text);
    return `[${escaped(part.text)}|${encodeURI(part.url).replace(/%25(?=[\da-f]{2})/gi, '%')}]`;
  });
  return [`*${openingOf(comment)}* ${escaped(comment.headline)}`, ...paragraphs].join('\n\n');
}

/**
 * Resolves to the comment's id, or null if the issue is gone. A reply that was lost gives no second comment.
 * `beforeAdding` may throw to stop the one write that cannot be repeated.
 */
export async function ensureComment(
  tracker: Tracker,
  issueId: string,
  comment: StatusComment,
  knownId: string | null,
  beforeAdding?: () => Promise<void>,
): Promise<string | null> {
  if (knownId && (await tracker.editComment(issueId, knownId, comment))) return knownId;
  const issue = await tracker.readIssue(issueId);
  if (!issue) return null;
  const own = issue.comments.find((one) => one.isFromOwnAccount && statusProjectOf(one.body) === comment.project);
  if (own && (await tracker.editComment(issueId, own.id, comment))) return own.id;
  await beforeAdding?.();
  return tracker.addComment(issueId, comment);
}
