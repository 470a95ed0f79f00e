import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { acceptLoss } from '../accept-loss.ts';
import { api } from '../connection.ts';
import { guardWorktrees, orGuard } from '../guard/beside-tickets.ts';
import { writeNewFile } from '../new-file.ts';
import { note, printJson, printRaw, show, wantsJson } from '../output.ts';
import { renderArchives, renderLoss, renderWorktrees } from '../render/retention.ts';
import { day } from '../render/time.ts';

export function addWorktreeCommands(program: Command): void {
  const worktree = program.command('worktree').description("list, hold, enter, remove and restore tickets' worktrees");

  worktree
    .command('shell <key> [command...]')
    .description("open a shell in the ticket's sandbox, or run the command after --")
    .action(async (key: string, words: string[]) => (await import('../worktree-shell.ts')).enterWorktree(key, words));

  worktree
    .command('list')
    .description('list worktrees and what holds each')
    .option('--project <name>', "only this project's")
    .option('--removed', 'list the removed ones that can be restored')
    .action(async ({ project, removed }: { project?: string; removed?: boolean }) =>
      removed
        ? show(await api('GET /archives', { query: { project } }), renderArchives)
        : show(
            [
              ...(await api('GET /worktrees', { query: { project, inspect: 'true' } })),
              ...(project ? [] : await guardWorktrees()),
            ],
            renderWorktrees,
          ),
    );

  worktree
    .command('show <key>')
    .description('show what holds a worktree, and all that exists only there')
    .action(
      orGuard('showLoss', async (key: string) =>
        show(await api('GET /worktrees/:key/loss', { params: { key } }), renderLoss),
      ),
    );

  worktree
    .command('hold <key>')
    .description('keep a worktree until it is released')
    .requiredOption('--reason <text>', 'why, for whoever finds it held')
    .action(
      orGuard('hold', async (key: string, { reason }: { reason: string }) => {
        const held = await api('PUT /worktrees/:key/hold', { params: { key }, body: { reason } });
        await show(
          held,
          ({ ticket }) => `The worktree of ${ticket} stays until \`slipway worktree release ${ticket}\`.`,
        );
      }),
    );

  worktree
    .command('release <key>')
    .description("release a person's hold")
    .action(
      orGuard('hold', async (key: string) =>
        show(await api('DELETE /worktrees/:key/hold', { params: { key } }), ({ ticket }) => `Released ${ticket}.`),
      ),
    );

  worktree
    .command('rescue <key>')
    .description("push all of a worktree's work to a new branch")
    .option('--approve <fingerprints...>', 'approve the findings that stopped an earlier attempt')
    .option('--reason <text>', 'why that is safe, for the record')
    .action(async (key: string, { approve, reason }: { approve?: string[]; reason?: string }) => {
      const rescued = await api('POST /worktrees/:key/rescue', {
        params: { key },
        body: { approved: approve, reason },
      });
      await show(rescued, ({ branch, commit }) => `Pushed ${commit.slice(0, 8)} to ${branch}.`);
    });

  worktree
    .command('patch <key>')
    .description("print a worktree's work as a patch for `git apply`")
    .option('--output <folder>', 'write it there, with one more for each other branch and stash')
    .action(writePatches);

  worktree
    .command('remove <key>')
    .description('remove a worktree; it can be restored for 30 days')
    .option('--discard', 'remove it even if it has work that exists nowhere else')
    .action(
      orGuard('remove', async (key: string, { discard }: { discard?: boolean }) => {
        const body = {
          discard: discard ? await acceptLoss(await api('GET /worktrees/:key/loss', { params: { key } })) : undefined,
        };
        await show(
          await api('POST /worktrees/:key/remove', { params: { key }, body }),
          ({ ticket, expiresAt }) =>
            `Removed. \`slipway worktree restore ${ticket}\` undoes that until ${day(expiresAt)}.`,
        );
      }),
    );

  worktree
    .command('restore <key>')
    .description('bring back a removed worktree')
    .option('--archive <id>', 'an older one, from `worktree list --removed`')
    .action(
      orGuard('restore', async (key: string, { archive }: { archive?: string }) => {
        const restored = await api('POST /worktrees/:key/restore', { params: { key }, body: { archive } });
        await show(restored, ({ ticket }) => `Restored. Enter it with \`slipway worktree shell ${ticket}\`.`);
      }),
    );
}

async function writePatches(key: string, { output }: { output?: string }): Promise<void> {
  const patches = await api('GET /worktrees/:key/patches', { params: { key } });
  if (output !== undefined) {
    await mkdir(output, { recursive: true });
    const written = [];
    for (const [index, { name, base, patch }] of patches.entries()) {
      const file = path.join(
        output,
        `${key.toUpperCase()}-${index + 1}-${name.replace(/[^\w.]+/g, '-').slice(0, 100)}.patch`,
      );
      await writeNewFile(file, Buffer.from(patch, 'base64'), 0o600);
      written.push({ name, base, file });
    }
    return show(written, (files) =>
      files.map(({ file, base }) => `${file} applies to ${base.slice(0, 12)}`).join('\n'),
    );
  }
  if (wantsJson) return printJson(patches);

  const [work, ...others] = patches;
  const bytes = Buffer.from(work?.patch ?? '', 'base64');
  // A terminal must not act on what an agent wrote.
  await (process.stdout.isTTY ? show(bytes, String) : printRaw(bytes));
  await note(`This applies to ${work?.base.slice(0, 12)}.`);
  if (others.length > 0)
    await note(`Not in it: ${others.map(({ name }) => name).join(', ')}. Use --output to get all.`);
}
