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

/** The key makes the name distinct. The rest is trimmed to what `git check-ref-format` takes. */
export function branchName(template: string, { key, title }: { key: string; title: string }): string {
  // With nothing between them, SHOP-1 and "2fa" would give the same name as SHOP-12 and "fa".
  const separated = template.replace(/\{key\}(?=\d|\{)|\{slug\}(?=\{key)/g, '$&-');
  // The slug goes in once, so that the name stays short enough for a file.
  return separated
    .replaceAll('{key}', key)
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
