import { createHash } from 'node:crypto';
import { cutText } from '@slipway/connectors/cut-text';
import { stripHiddenText, stripInvisible } from '@slipway/connectors/hidden-text';
import { statusProjectOf } from '@slipway/connectors/trackers/status-comment';
import type { Issue } from '@slipway/connectors/trackers/tracker';
import { limits } from '@slipway/contract/limits';
import { isApproval, type Trusts } from './approval.ts';

export const hashOf = (content: unknown): string =>
  createHash('sha256').update(JSON.stringify(content)).digest('base64url').slice(0, 22);

export const visibleLine = (text: string, limit: number): string =>
  cutText(stripInvisible(text).replace(/\s+/g, ' ').trim(), limit);

export const textOf = ({ title, body, key }: Issue): { title: string; body: string } => ({
  title: visibleLine(title, limits.titleCharacters) || key,
  body: stripHiddenText(body),
});

export interface Remark {
  /** For `Message.source`. */
  source: string;
  author: string;
  text: string;
  /** An earlier wording of it has been passed on. */
  isEdit: boolean;
}

export const COMMENT_SOURCE = 'issue-comment:';

/** The comments that the ticket does not have yet, and who wrote those that it will not get. */
export function sortComments(issue: Issue, passed: ReadonlySet<string>, trusts: Trusts) {
  const passedIds = new Set([...passed].map((source) => source.slice(0, source.lastIndexOf(':'))));
  const remarks: Remark[] = [];
  const strangers: { id: string; author: string }[] = [];
  for (const { id, body, writers } of issue.comments) {
    const source = `${COMMENT_SOURCE}${id}:${hashOf(body)}`;
    // Another Slipway's status is no instruction either.
    if (passed.has(source) || statusProjectOf(body) !== undefined || isApproval(body)) continue;
    const stranger = writers.findIndex((writer) => !trusts(writer));
    const author = visibleLine(writers[Math.max(stranger, 0)]?.name ?? 'someone unknown', 100);
    const text = stranger < 0 && stripHiddenText(body);
    if (text) remarks.push({ source, author, text, isEdit: passedIds.has(COMMENT_SOURCE + id) });
    if (stranger >= 0) strangers.push({ id, author });
  }
  return { remarks, strangers };
}
