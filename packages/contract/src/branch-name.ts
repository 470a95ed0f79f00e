import anyAscii from 'any-ascii';

const SLUG_CHARACTERS = 48;

/** A readable ASCII form of text in any script. Empty if the text has no letter, digit or emoji. */
export function slugOf(text: string): string {
  const slug = anyAscii(text.normalize('NFC'))
    .toLowerCase()
    .replace(/['`]/g, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
  if (slug.length <= SLUG_CHARACTERS) return slug;
  const lastWordEnd = slug.lastIndexOf('-', SLUG_CHARACTERS);
  return slug.slice(0, lastWordEnd > SLUG_CHARACTERS / 2 ? lastWordEnd : SLUG_CHARACTERS).replace(/-$/, '');
}

export interface NamedTicket {
  key: string;
  title: string;
  /** Its key in a tracker: `ENG-7`, or `owner/name#7`. */
  externalKey?: string | null;
}

/** The tracker's name for a ticket, as a code host links it: `ENG-7` or `7`. Slipway's key if there is none. */
export const issueOf = ({ key, externalKey }: NamedTicket): string =>
  /(?<=#)\d{1,12}$|^[A-Za-z]\w{0,30}-\d{1,12}$/.exec(externalKey ?? '')?.[0] ?? key;

/** The key makes the name distinct. The rest is trimmed to what `git check-ref-format` takes. */
export function branchName(template: string, ticket: NamedTicket): string {
  const { key, title } = ticket;
  // With nothing between them, SHOP-1 and "2fa" would give the same name as SHOP-12 and "fa".
  const separated = template.replace(/\{key\}(?=\d|\{)|\{(slug|issue)\}(?=\{key)/g, '$&-');
  // The slug goes in once, so that the name stays short enough for a file.
  return separated
    .replaceAll('{key}', key)
    .replace('{issue}', issueOf(ticket))
    .replaceAll('{issue}', '')
    .replace('{slug}', slugOf(title))
    .replaceAll('{slug}', '')
    .split('/')
    .map((part) =>
      part
        .replace(/\.{2,}/g, '.')
        .replace(/^[.-]+|[.-]+$/g, '')
        .replace(/\.lock$/, '-lock'),
    )
    .filter(Boolean)
    .join('/');
}
