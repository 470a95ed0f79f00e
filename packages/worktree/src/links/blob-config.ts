import type { Git } from '../git.ts';

/** A file in git's configuration format, such as .gitmodules, as a commit has it. Empty if it has none. */
export async function readConfigAt(git: Git, commit: string, file: string): Promise<Map<string, string>> {
  if ((await git.optional(['rev-parse', '--quiet', '--verify', `${commit}:${file}`])) === undefined) return new Map();
  const fields = await git.fields(['config', '--no-includes', '-z', '--list', '--blob', `${commit}:${file}`]);
  return new Map(
    fields.map((field) => {
      const [name = '', ...value] = field.split('\n');
      return [name, value.join('\n')];
    }),
  );
}
