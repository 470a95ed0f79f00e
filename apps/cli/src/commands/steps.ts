import { mkdir, open } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import type { Command } from 'commander';
import { api, findAddress } from '../connection.ts';
import { download } from '../download.ts';
import { readText } from '../input.ts';
import { note, show } from '../output.ts';
import { renderComments, renderEvidence, renderPlan } from '../render/steps.ts';
import { showOrWait } from './tickets.ts';

const WAIT = ['--wait', 'return when the ticket is neither queued nor running'] as const;

export function addStepCommands(ticket: Command): void {
  ticket
    .command('plan <key>')
    .description("print a ticket's plan, or approve it")
    .option('--approve', 'approve it, and build')
    .option('--file <file>', 'with --approve: this text in its place (- for standard input)')
    .option(...WAIT)
    .action(plan);
  ticket
    .command('evidence <key>')
    .description('print the walkthrough, the checks and the review')
    .option('--save <folder>', 'save the screenshots there')
    .action(evidence);
  ticket
    .command('comment <key> <comments...>')
    .description('review the diff, in one run: each comment is TEXT, or PATH:LINE: TEXT')
    .option(...WAIT)
    .action(comment);
  ticket
    .command('comments <key>')
    .description("list the review comments, with the agent's answers")
    .action(async (key: string) => show(await api('GET /tickets/:key/comments', { params: { key } }), renderComments));
}

async function plan(key: string, options: { approve?: boolean; file?: string; wait?: boolean }): Promise<void> {
  const params = { key };
  if (options.file !== undefined && !options.approve)
    throw new SlipwayError({ code: 'usage', message: '--file needs --approve.', nextStep: 'Give both, or neither.' });
  const { plan } = await api('GET /tickets/:key/plan', { params });
  if (!plan) {
    const nextStep = 'A ticket gets one with `--plan`, or with `steps.plan` in the settings.';
    throw new SlipwayError({ code: 'no-plan', message: `${key} has no plan.`, nextStep });
  }
  if (!options.approve) return show(plan, () => renderPlan(key, plan));
  const text = options.file === undefined ? undefined : await readText(options.file);
  await showOrWait(await api('POST /tickets/:key/plan/approve', { params, body: { id: plan.id, text } }), options);
}

async function evidence(key: string, { save }: { save?: string }): Promise<void> {
  const found = await api('GET /tickets/:key/evidence', { params: { key } });
  await show(found, renderEvidence);
  if (save === undefined) return;
  await mkdir(save, { recursive: true });
  for (const { name, url } of found.screenshots) {
    const file = await open(path.join(save, path.basename(name)), 'w');
    await download(findAddress(), url, file.createWriteStream());
  }
  await note(`Saved ${found.screenshots.length} in ${save}.`);
}

async function comment(key: string, texts: string[], options: { wait?: boolean }): Promise<void> {
  const placed = texts.map((text) => /^([^:\n]+):(\d+):\s+(.+)$/s.exec(text));
  const comments = placed.flatMap((found) => {
    const [, file = '', line, text = ''] = found ?? [];
    return found ? [{ path: file.replace(/^\.\//, ''), line: Number(line), text }] : [];
  });
  const text = texts.filter((_, index) => !placed[index]).join('\n\n') || undefined;
  await showOrWait(await api('POST /tickets/:key/comments', { params: { key }, body: { comments, text } }), options);
}
