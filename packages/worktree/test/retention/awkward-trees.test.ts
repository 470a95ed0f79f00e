import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { describeAsEachUser } from '@slipway/testkit/each-user';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { partsOf } from '../../src/layout.ts';
import { openFixture, type Fixture } from './fixture.ts';

const DEEP = 'for i in $(seq 60); do d=$(printf "directory/%.0s" {1..10}); mkdir -p $d; cd $d; done; touch end';

describeAsEachUser(() => {
  let project: Fixture;
  beforeAll(async () => {
    project = await openFixture();
  });
  afterAll(() => project.close());

  test('removal follows no link, and copes with mode 000, pipes and 600 nested folders', async () => {
    const outside = await temporaryFolder();
    const victim = path.join(outside, 'victim');
    writeFileSync(victim, 'intact');
    const script = `mkdir -p build/closed; cd build; ln -s ${outside} out; touch closed/a; chmod 0 closed; mkfifo pipe; ${DEEP}`;
    const [key, control] = [await project.leave(script), await project.leave(script)];
    const removal = await project.retention.remove(key, { by: 'Ada' });
    expect(removal.kind === 'removed' && existsSync(partsOf(removal.archive.folder).tree)).toBe(false);
    expect([removal.kind, readFileSync(victim, 'utf8')]).toEqual(['removed', 'intact']);
    await expect(rm(project.treeOf(control), { recursive: true })).rejects.toMatchObject({
      code: expect.stringMatching(/ENAMETOOLONG|EACCES/),
    });
  });

  test.for([
    ['an unreadable folder', 'mkdir closed; echo work > closed/a; chmod 0 closed', 'chmod 700 closed; cat closed/a'],
    ['600 nested folders', `${DEEP}; echo work > end`, 'find directory -name end -execdir cat {} +'],
  ])('work in %s cannot be verified, and a discard keeps the tree whole', async ([, script = '', read = '']) => {
    const key = await project.leave(script);
    expect(await project.retention.remove(key, { by: 'Ada' })).toMatchObject({ holds: [{ kind: 'unverified' }] });
    expect(await project.discard(key)).toMatchObject({ archive: { tree: null } });
    await project.retention.restore(key);
    expect(await project.run(key, read)).toBe('work');
  });
});
