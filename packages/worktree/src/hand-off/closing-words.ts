import { parseRemote } from '@slipway/contract/remote';

/** GitHub's words, GitLab's "implements" and "-ing", Gitea's "reopens" and Linear's "completes". */
const KEYWORD = String.raw`(?<![a-z0-9])(?:(?:clos|resolv|complet)(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|(?:implement|reopen)(?:s|ed|ing)?)`;
const GAP = String.raw`(?::\s{0,100}|\s{1,100})(?:issues? {1,100})?`;
const BETWEEN = String.raw`[ ,]{0,100}(?:and {1,100})?(?:issues? {1,100})?`;
const REFERENCES = [
  String.raw`(?:[\w.-]{1,100}(?:/[\w.-]{1,100}){0,20})?[#!]\d+`,
  String.raw`https?://[^\s,]{1,500}?/(?:issues|work_items|pulls?|merge_requests)/\d+`,
  String.raw`https?://[^\s,]{1,500}?/(?:issue|browse)/[a-z]\w{0,30}-\d+`,
  String.raw`\[issue:[\w./-]{1,200}\]`,
];

export interface OwnIssue {
  /** The ticket's key in its tracker: `ENG-7`, or `owner/name#7`. */
  externalKey?: string | null;
  /** The project's remote, to which a bare `#7` refers. */
  remote: string;
}

function isOwn(reference: string, { externalKey, remote }: OwnIssue): boolean {
  const [given, own] = [reference.toLowerCase(), externalKey?.toLowerCase()];
  if (!own) return false;
  const [repository, number] = own.split('#');
  const home = parseRemote(remote)?.path.replace(/^\/|(\.git)?\/?$/g, '');
  const endings = number ? [`/${repository}/issues/${number}`, `/${repository}/-/issues/${number}`] : [`/${own}`];
  return (
    given === own ||
    (given === `#${number}` && home?.toLowerCase() === repository) ||
    (given.startsWith('http') && endings.some((ending) => given.endsWith(ending)))
  );
}

/**
 * Turns "Fixes #12" into "Fixes ref #12", which links that issue and closes nothing, unless it is the ticket's own.
 * The word stays whole, since tools read the `fix:` of a subject.
 */
export function closeOnlyOwnIssue(message: string, own?: OwnIssue): string {
  // Any other word with a number, such as UTF-8, is no issue.
  const prefixes = ['GH', 'GL', ...(/^[a-z]\w{0,30}(?=-\d+$)/i.exec(own?.externalKey ?? '') ?? [])];
  const reference = `(?:${[...REFERENCES, String.raw`(?:${prefixes.join('|')})-\d+`].join('|')})`;
  // GitLab closes each issue of a list.
  const closing = new RegExp(`(${KEYWORD}${GAP})(${reference}(?:${BETWEEN}${reference})?)`, 'gi');
  return message.replace(closing, (whole, words: string, list: string) =>
    own && !/[\s,]/.test(list) && isOwn(list, own) ? whole : `${words}${words.endsWith(':') ? ' ' : ''}ref ${list}`,
  );
}
