import type { ObjectReader } from '../clone/object-reader.ts';

const MAX_REMEMBERED_TREES = 200_000;

/** What a commit refers to but does not contain. */
export interface Survey {
  usesLfs: boolean;
  gitlinks: ReadonlyArray<{ path: string; commit: string }>;
}

const NOTHING: Survey = { usesLfs: false, gitlinks: [] };

/** By tree id, so that a new commit costs only the trees that it changed, and no process. */
const surveys = new Map<string, Promise<Survey>>();

function* entriesOf(tree: Buffer, idBytes: number): Generator<{ mode: string; name: string; id: string }> {
  for (let at = 0; at < tree.length;) {
    const [space, end] = [tree.indexOf(32, at), tree.indexOf(0, at)];
    const mode = tree.toString('latin1', at, space);
    at = end + 1 + idBytes;
    if (!mode.startsWith('100') || tree.toString('latin1', space + 1, end) === '.gitattributes')
      yield { mode, name: tree.toString('utf8', space + 1, end), id: tree.toString('hex', end + 1, at) };
  }
}

async function surveyTree(objects: ObjectReader, name: string): Promise<Survey> {
  const tree = await objects.read(name);
  if (!tree) throw new Error(`The clone lacks ${name}.`);
  const parts = await Promise.all(
    [...entriesOf(tree.content, tree.id.length / 2)].map(async ({ mode, name: child, id }): Promise<Survey> => {
      if (mode === '160000') return { usesLfs: false, gitlinks: [{ path: child, commit: id }] };
      if (mode.startsWith('100'))
        return { ...NOTHING, usesLfs: /^[^#\n].*\sfilter=lfs(\s|$)/m.test((await objects.text(id)) ?? '') };
      if (mode !== '40000') return NOTHING;
      const { usesLfs, gitlinks } = await surveyOnce(objects, id);
      return { usesLfs, gitlinks: gitlinks.map((link) => ({ ...link, path: `${child}/${link.path}` })) };
    }),
  );
  const survey = { usesLfs: parts.some((part) => part.usesLfs), gitlinks: parts.flatMap((part) => part.gitlinks) };
  return survey.usesLfs || survey.gitlinks.length > 0 ? survey : NOTHING;
}

function surveyOnce(objects: ObjectReader, tree: string): Promise<Survey> {
  const known = surveys.get(tree);
  if (known) return known;
  if (surveys.size >= MAX_REMEMBERED_TREES) surveys.clear();
  const survey = surveyTree(objects, tree);
  surveys.set(tree, survey);
  survey.catch(() => surveys.delete(tree));
  return survey;
}

export const surveyCommit = (objects: ObjectReader, commit: string): Promise<Survey> =>
  surveyOnce(objects, `${commit}^{tree}`);
