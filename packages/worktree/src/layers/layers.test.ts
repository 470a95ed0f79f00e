import { existsSync } from 'node:fs';
import { SlipwayError } from '@slipway/contract/errors';
import { defaultSettings } from '@slipway/contract/settings';
import { KnownSecrets } from '@slipway/system/secrets';
import { describeAsEachUser } from '@slipway/testkit/each-user';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { neverAborted as signal, openTestProject, type TestProject } from '../../test/test-project.ts';
import { checkOut, createDraft, discardDraft } from '../create.ts';
import { harvestLayer } from './build.ts';
import { layerFolder } from './layer.ts';
import { Layers } from './layers.ts';
import { findChangedInput, recipeOf } from './recipe.ts';

let project: TestProject;

const recipeFor = (run: string, inputs?: string[]) => recipeOf({ ...defaultSettings, setup: { run, inputs } }, '')!;

function requestFor(run: string) {
  const [recipe, commit] = [recipeFor(run), project.target()];
  async function build() {
    const author = { name: 'Test', email: 'test@example.com' };
    const draft = await createDraft(project.surroundings, { author, layer: null, disposable: true, signal });
    await checkOut(draft, commit, { signal });
    await draft.script(run);
    const harvest = { recipe, commit, secrets: new KnownSecrets(), log() {}, signal };
    return harvestLayer(draft, harvest).finally(() => discardDraft(draft));
  }
  return { recipe, commit, build, signal };
}

it.each([
  ['packages/a/package.json', false, true],
  ['gen.sh', false, true],
  ['api/a.proto', false, true],
  ['api/v2/b.proto', true, true],
  ['other.graphql', true, true],
  ['api/unread.md', false, false],
  ['NOTES.md', true, false],
  ['...', true, false],
])('takes a change of %s (new: %s) for a change of input: %s', (path, added, isInput) => {
  const read = ['package.json', 'api/a.proto', 'schema.graphql'];
  expect(findChangedInput(recipeFor('npm ci && ./gen.sh'), read, [{ path, added }]) === path).toBe(isInput);
});

it("goes by a project's own list of inputs alone", () => {
  const changes = ['package.json', 'deps/list'].map((path) => ({ path, added: false }));
  expect(findChangedInput(recipeFor('make', ['./deps/']), [], changes)).toBe('deps/list');
});

describeAsEachUser(() => {
  beforeAll(async () => void (project = await openTestProject()));
  afterAll(() => project.close());

  it('evicts a layer only when it is idle, not wanted, and under no worktree', async () => {
    const layers = new Layers(project.clone);
    // Read-only, as Go leaves its modules.
    const setupOf = (name: string) => `mkdir -p ${name}/module && touch ${name}/module/file && chmod -R a-w ${name}`;
    const idOf = async (name: string) => (await layers.ensure(requestFor(setupOf(name)))).layer.id;
    const ids = await Promise.all([idOf('mounted'), idOf('wanted'), idOf('unused')]);
    const worktree = await project.addWorktree('T-1', { layer: { id: ids[0], method: 'overlay' } });
    await project.worktrees.release(worktree);
    const remaining = () => ids.map((id) => existsSync(layerFolder(project.clone.folders, id)));

    await layers.evict(3_600_000, []);
    expect(remaining()).toEqual([true, true, true]);
    await layers.evict(0, [ids[1]]);
    expect(remaining()).toEqual([true, true, false]);
    expect((await layers.ensure(requestFor(setupOf('unused')))).built).toBe(true);
  });

  it('shares a third failed setup in a row with the tickets that were waiting, but not with a retry or after a change', async () => {
    const layers = new Layers(project.clone);
    let builds = 0;
    async function build(log) {
      log({ type: 'output', source: 'setup', text: `Attempt ${++builds}` });
      throw new SlipwayError({ code: 'setup-failed', message: 'It broke.', nextStep: 'Mend it.' });
    }
    async function firstLine(more) {
      const lines = [];
      const request = { ...requestFor('false'), build, log: ({ text }) => lines.push(text), waitedMs: 3_600_000 };
      await expect(layers.ensure({ ...request, ...more })).rejects.toThrow('It broke.');
      return lines[0];
    }
    for (const attempt of [1, 2, 3, 3]) expect(await firstLine({})).toBe(`Attempt ${attempt}`);
    expect([await firstLine({ waitedMs: 0 }), await firstLine({})]).toEqual(['Attempt 4', 'Attempt 4']);
    expect(await firstLine({ recipe: recipeFor('exit 2') })).toBe('Attempt 5');
    expect(await firstLine({ recipe: recipeFor('exit 2'), circumstances: ['a secret'] })).toBe('Attempt 6');
  });

  it("does not fail a ticket for an older commit's failed build", async () => {
    const layers = new Layers(project.clone);
    let fail!: (error: Error) => void;
    const older = layers.ensure({ ...requestFor('touch a'), build: () => new Promise((_, reject) => (fail = reject)) });
    await project.push({ fix: '' });
    await project.fetch();
    const newer = layers.ensure(requestFor('touch a'));
    fail(new Error('broken'));
    await expect(older).rejects.toThrow('broken');
    expect((await newer).layer.stamp.commit).toBe(project.target());
  });
});
