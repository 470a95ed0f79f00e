import { decode } from '@slipway/contract/decode';
import type { ObjectReader } from '@slipway/worktree/clone/object-reader';

const TEMPLATE_CHARACTERS = 10_000;
const FILE = /^pull_request_template(\.md|\.txt)?$/i;
/** Gitea and Forgejo read a template's name and labels from it. */
const FRONT_MATTER = /^---\n\w+:[^]*?\n---(\n|$)/;

/** Where GitHub, Gitea, Forgejo and GitLab look for the default one. */
const PLACES: readonly [folder: string, file: RegExp][] = [
  ['.github', FILE],
  ['', FILE],
  ['docs', FILE],
  ['.gitea', FILE],
  ['.forgejo', FILE],
  ['.gitlab/merge_request_templates', /^default\.md$/i],
];

const latest = new WeakMap<ObjectReader, { commit: string; text: string | undefined }>();

export function templateText(content: Uint8Array = new Uint8Array()): string {
  return decode(content).replace(/\r\n?/g, '\n').replace(FRONT_MATTER, '').trim();
}

async function readFrom(objects: ObjectReader, commit: string, [folder, file]: (typeof PLACES)[number]) {
  const tree = await objects.read(`${commit}:${folder}`);
  const names = tree?.type === 'tree' ? [...(await objects.topNames(tree.id))] : [];
  const texts = names.filter((name) => file.test(name)).map((name) => objects.read(`${tree?.id}:${name}`));
  return templateText((await Promise.all(texts)).find((object) => object?.type === 'blob')?.content);
}

/** The repository's pull request template. `commit` is the target's, since the template is trusted as it is. */
export async function readTemplate(objects: ObjectReader, commit: string): Promise<string | undefined> {
  const known = latest.get(objects);
  if (known?.commit === commit) return known.text;
  const texts = await Promise.all(PLACES.map((place) => readFrom(objects, commit, place)));
  const text = texts.find((found) => found && found.length <= TEMPLATE_CHARACTERS);
  latest.set(objects, { commit, text });
  return text;
}
