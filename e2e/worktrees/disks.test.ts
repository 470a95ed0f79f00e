import { rm, statfs } from 'node:fs/promises';
import path from 'node:path';
import { isRoot } from '@slipway/testkit/each-user';
import { mountReflinkDisk } from '@slipway/testkit/reflink-disk';
import { createRemote } from '@slipway/testkit/repositories';
import { homeWith, startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { addProject, again, inTwoRuns, logOf } from './projects.ts';

const MEBIBYTE = 2 ** 20;
const LARGE_SETUP = 'mkdir out && cp input out/file && echo cached > ~/cache && head -c 30M /dev/urandom > out/large';
const filesWith = (setup: unknown) => ({
  '.slipway.yml': JSON.stringify({ setup }),
  '.gitignore': 'out/\n',
  input: 'one\n',
});

async function expectOwnCopies(slipway: Slipway, project: Awaited<ReturnType<typeof addProject>>) {
  const show = 'cat out/file ~/cache';
  const writer = await project.succeed(inTwoRuns('echo more | tee -a out/file ~/cache', show));
  expect((await again(slipway, writer)).answer).toBe('one\nmore\ncached\nmore');
  const sibling = await project.succeed(show);
  expect(sibling.answer).toBe('one\ncached');
  return sibling;
}

describe('with only copying allowed', () => {
  it('copies and says so, and builds afresh after a kill in mid-build', async () => {
    const home = await homeWith({ layerMethods: ['copy'], spares: 0 });
    let slipway = await startSlipway({ home });
    onTestFinished(() => slipway.stop().then(() => {}));
    const { remote, push } = await createRemote(filesWith('mkdir out; touch out/half; echo begun$((1+1)); sleep 600'));
    const before = await addProject(slipway, remote);
    const ticket = await before.start('ls out');
    await expect.poll(() => logOf(slipway, ticket)).toContain('begun2');
    const [halfMade] = await before.list('staging');
    process.kill(await slipway.runnerPid(), 'SIGKILL');
    await slipway.kill();
    expect([...(await before.list('layers')), ...(await before.list('tickets'))]).toEqual([]);

    await push(filesWith(LARGE_SETUP));
    slipway = await startSlipway({ home });
    expect((await slipway.waitFor(ticket.key)).answer).toBe('file\nlarge');
    await expect.poll(() => before.list('staging')).not.toContain(halfMade);

    const sibling = await expectOwnCopies(
      slipway,
      await addProject(slipway, (await createRemote(filesWith(LARGE_SETUP))).remote),
    );
    expect(sibling.run?.start?.method).toBe('copy');
    expect(await logOf(slipway, sibling)).toContain('switched off by layerMethods');
  }, 240_000);
});

// Only root can mount an image.
describe.runIf(isRoot())('on a small XFS image that does not record reads', () => {
  let slipway: Slipway, disk: string, unmount: () => Promise<unknown>;
  const freeBytes = async () => statfs(disk).then(({ bavail, bsize }) => bavail * bsize);

  beforeAll(async () => {
    const home = await homeWith({ spares: 0 });
    disk = path.join(home, 'repos');
    unmount = await mountReflinkDisk(disk, 320 * MEBIBYTE, 'loop,noatime');
    slipway = await startSlipway({ home });
  });
  afterAll(async () => {
    await slipway.stop();
    await unmount();
  });

  it('shares blocks by reflink, and takes any change for a change of input', async () => {
    const { remote, push } = await createRemote(filesWith(LARGE_SETUP.replace('cp input', 'cp inpu?')));
    const free = await freeBytes();
    const project = await addProject(slipway, remote);
    expect((await expectOwnCopies(slipway, project)).run?.start?.method).toBe('reflink');
    expect(free - (await freeBytes())).toBeLessThan(50 * MEBIBYTE);

    await push({ input: 'two\n' });
    expect((await project.succeed('cat out/file')).answer).toBe('two');
  });

  it('names a full disk, leaves nothing half made, and recovers', async () => {
    const { remote, push } = await createRemote(filesWith(`${LARGE_SETUP} 2>/dev/null`));
    const filler = path.join(disk, 'filler');
    await execa('fallocate', ['--length', `${(await freeBytes()) - 12 * MEBIBYTE}`, filler]);
    const project = await addProject(slipway, remote);
    const inSetup = await project.run('true');
    await push({ '.slipway.yml': null, large: 'x'.repeat(20 * MEBIBYTE) });
    const inCheckout = await project.run('wc -c < large');
    expect([inSetup.error?.code, inCheckout.error?.code]).toEqual(['disk-full', 'disk-full']);
    expect([...(await project.list('layers')), ...(await project.list('tickets'))]).toEqual([]);

    await rm(filler);
    expect((await again(slipway, inCheckout)).answer).toBe(`${20 * MEBIBYTE}`);
  });
});
