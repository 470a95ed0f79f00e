import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { findSamples } from '@slipway/testkit/samples';
import { describe, expect, test } from 'vitest';
import { readTickets } from './read-tickets.ts';

const samples = findSamples();
const textOf = (file) => readFile(path.join(samples, file), 'utf8');
const read = async (file, options) =>
  readTickets(await textOf(file), { includeFinished: false, includeComments: false, ...options });

/** The folder's own list of each export's rows, as `KEY: TITLE`. */
async function statedRows(file) {
  const section = (await textOf('ORIGIN.md')).split('\n### ').find((text) => text.startsWith(file));
  return [...section.matchAll(/^- (.*)$/gm)].map(([, row]) => row);
}

describe.skipIf(!samples)('real exports', () => {
  test.each([
    ['github/projects-export.tsv', 'github', 41],
    ['linear/export.csv', 'linear', 10],
    ['jira/export-cloud.csv', 'jira', 22],
    ['gitlab/export.csv', 'gitlab', 4],
  ])('%s has every stated key and title', async (file, source, count) => {
    const stated = await statedRows(file);
    const all = await read(file, { includeFinished: true });
    expect([all.source, stated.length]).toEqual([source, count]);
    const lineOf = ({ externalKey, title, kind }) =>
      `${externalKey}${kind === 'not-a-ticket' ? ' (PR: skip)' : (kind ?? '')}: ${title}`;
    expect([...all.tickets, ...all.skipped].sort((a, b) => a.row - b.row).map(lineOf)).toEqual(stated);
  });

  test('finished and archived rows are skipped', async () => {
    const skippedIn = async (file) =>
      (await read(file)).skipped.map(({ externalKey, kind }) => `${externalKey} ${kind}`);
    expect(await skippedIn('linear/export.csv')).toEqual([
      'CLA-2 finished',
      'CLA-8 archived',
      'CLA-9 finished',
      'CLA-10 finished',
    ]);
    expect(await skippedIn('gitlab/export.csv')).toEqual([]);
    expect(await skippedIn('github/projects-export.tsv')).toHaveLength(41);
    const jira = await read('jira/export-cloud.csv');
    expect([jira.tickets.length, jira.skipped.length]).toEqual([12, 10]);
    expect(jira.skipped.every(({ reason }) => reason.includes('"Done"'))).toBe(true);
  });

  test('labels that share a cell, and comments in repeated columns, all come along', async () => {
    expect((await read('gitlab/export.csv')).tickets[0].labels).toHaveLength(4);
    const { tickets } = await read('jira/export-cloud.csv', { includeFinished: true, includeComments: true });
    expect(tickets.find(({ externalKey }) => externalKey === 'TES-19').body.match(/^Comment of /gm)).toHaveLength(2);
  });
});
