import { limits } from '@slipway/contract/limits';
import { decodeTable } from '@slipway/contract/ticket-files';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTable } from './read-table.ts';
import { readTickets } from './read-tickets.ts';
import { writeTable } from './write-table.ts';

const read = (text, options = {}) => readTickets(text, { includeFinished: false, includeComments: false, ...options });
const titlesOf = async (text) => (await read(text)).tickets.map(({ title }) => title);

describe('a spreadsheet', () => {
  const rows = [
    ['ID', 'Title', 'Description', 'Labels', 'Priority'],
    ['A-1', 'Fix the café menu', '"Two lines,\nand ""quotes""; too"', '"ui, bug"', 'High'],
    ['A-2', 'Add search', '', '', ''],
  ];
  const joined = (separator) => `${rows.map((cells) => cells.join(separator)).join('\n')}\n`;
  const usual = joined(',');

  test.each([
    ['as usual', usual],
    ['with semicolons', joined(';')],
    ['with tabs', joined('\t')],
    ['with spaces after the commas', joined(', ')],
    ['with a byte-order mark and CRLF', `\uFEFF${usual.replaceAll('\n', '\r\n')}`],
    ['with CR', usual.replaceAll('\n', '\r')],
    ['with the line that tells Excel the separator', `sep=;\n${joined(';')}`],
    ['with a title above the header', `Summary,,,,\nTitle:,"Sprint 5, draft"\n\n${usual}`],
    ['with empty rows', usual.replace('A-2', ',,,,\n\n  \nA-2')],
    ['in another letter case', usual.replace('ID,Title,Description', ' id ,TITLE,description').replace('A-1', 'a-1')],
    ['with a total', `${usual},Total,,,\n`],
    ['with its header again', usual + usual],
    ['in a fence', `\`\`\`csv\n${usual}\`\`\`\n`],
  ])('saved %s gives the same tickets', async (_, text) => {
    const { tickets, skipped } = await read(text);
    expect(tickets).toMatchObject([
      {
        externalKey: 'A-1',
        title: 'Fix the café menu',
        body: 'Two lines,\nand "quotes"; too',
        labels: ['ui', 'bug'],
        priority: 'high',
      },
      { externalKey: 'A-2', title: 'Add search', body: '', labels: [], priority: 'normal' },
    ]);
    expect(skipped.filter(({ kind }) => kind === 'unclear')).toEqual([]);
  });

  test('of one column keeps its commas, and a quote inside a cell is a quote', async () => {
    expect(await titlesOf('Task\nOne, two; three\n"Four, five"')).toEqual(['One, two; three', 'Four, five']);
    expect(await titlesOf('Title\tStatus\n"Save" fails\tTodo\nA 5" disk\tTodo')).toEqual(['"Save" fails', 'A 5" disk']);
  });

  test('is not read from a row that only looks like a header', async () => {
    expect(await titlesOf('Title,Type,Area\nOne,Task,Labels\nTwo,Bug,Cart')).toEqual(['One', 'Two']);
  });

  test('with no keys knows a row by its text, wherever it stands', async () => {
    const keysOf = async (text) => (await read(`Title,Notes\n${text}`)).tickets.map(({ externalKey }) => externalKey);
    const [one, two] = await keysOf('Café,a\nCafé,b');
    expect(one).not.toBe(two);
    expect(await keysOf('Café ,b\nCafé,a\nCafé,a'.normalize('NFD'))).toEqual([two, one]);
  });

  test.each([
    ['Done', 'TRUE', 0],
    ['Done', 'no', 1],
    ['Completed', '40%', 1],
    ['Completed', '100%', 0],
    ['Status', "WON'T FIX", 0],
    ['Status', 'Not done', 1],
  ])('with %s as %s has %i open', async (column, value, count) => {
    expect(await titlesOf(`Title,${column}\nOne,${value}`)).toHaveLength(count);
  });
});

describe('an export', () => {
  const jira = [
    'Summary,Issue key,Status,Labels,Labels,Description,Comment,Comment,Priority,Resolution,Status Category',
    'Round tax,SHOP-7,To Do,cart,tax,"h2. Steps\n* Open {{/cart}}","05/Sep/25 7:24 AM;id1;First; really\nsecond line",06/Sep/25 8:00 AM;id2;Later,Highest,,To Do',
    'Ship it,SHOP-8,Live,,,,,,Low,,Done',
    'Came back,SHOP-9,Doing,,,,,,Medium,Fixed,In Progress',
  ].join('\n');

  test('of Jira has repeated columns, wiki markup and its own names for states', async () => {
    expect(await read(jira)).toMatchObject({
      source: 'jira',
      tickets: [
        {
          row: 2,
          externalKey: 'SHOP-7',
          labels: ['cart', 'tax'],
          priority: 'urgent',
          body: '## Steps\n- Open `/cart`',
        },
        { row: 4, externalKey: 'SHOP-9' },
      ],
      skipped: [{ row: 3, reason: 'It is finished: "Status Category" is "Done".' }],
    });
    const [{ body }] = (await read(jira, { includeComments: true })).tickets;
    expect(body).toContain(
      'Comment of 05/Sep/25 7:24 AM:\nFirst; really\nsecond line\n\nComment of 06/Sep/25 8:00 AM:\nLater',
    );
  });

  test('of Linear has archived rows, escaped formulas and hidden text', async () => {
    const text = `ID,Team,Title,Description,Status,Archived\nE-1,E,'=SUM fails,Seen<!-- unseen -->,Todo,\nE-2,E,Old,,Todo,Sat Feb 11 2023`;
    expect(await read(text)).toMatchObject({
      tickets: [{ title: '=SUM fails', body: 'Seen' }],
      skipped: [{ row: 3, kind: 'archived' }],
    });
    expect((await read(text, { includeFinished: true })).tickets).toHaveLength(2);
  });

  test('of GitLab or GitHub Projects has its keys in addresses', async () => {
    const urls = [
      'https://git.test/a/b/c/-/issues/1',
      'https://git.test/a/d/issues/1',
      'https://git.test/a/d/pull/2',
      'javascript:1',
    ];
    const { tickets, skipped } = await read(`Title\tURL\n${urls.map((url) => `Same\t${url}`).join('\n')}`);
    expect(tickets.map(({ externalKey, externalUrl }) => [externalKey, externalUrl])).toEqual([
      ['a/b/c#1', urls[0]],
      ['a/d#1', urls[1]],
      [expect.stringMatching(/^row:/), null],
    ]);
    expect(skipped).toMatchObject([{ row: 4, kind: 'not-a-ticket' }]);
  });
});

describe('what is unclear', () => {
  test.each([
    ['3,Fix this, and that,x', /has 4 cells and the header has 3/],
    ['3,,', /"Title" is empty/],
    ['3,One,Two', /columns named "Title" differ/],
    ['1,Other,', /Row 3 has the same key/],
    [`3,${'x'.repeat(limits.titleCharacters + 1)},`, /title has more than 1000/],
  ])('in a row names it and the cause, and the others are read: %#', async (row, reason) => {
    const { tickets, skipped } = await read(`Backlog\nID,Title,Title\n1,"Two\nlines",\n\n${row}\n4,Last,`);
    expect(skipped).toMatchObject([{ row: 5, kind: 'unclear', reason: expect.stringMatching(reason) }]);
    expect(tickets.map(({ row }) => row)).toEqual([3, 6]);
  });

  test.each([
    ['Title,Notes\nOne,\nTwo,"cut sho', /^Row 3: .*never closed/],
    ['Title,Notes\nOne,"open\nTwo,\nThree,"fine"', /^Row 2: .*never closed/],
    ['Titel;Beschreibung\nEins;', /column for the title\. Row 1 has: Titel, Beschreibung/],
    [`Title${',x'.repeat(limits.importColumns)}`, /more than 5000 columns/],
    [`Title,Notes\nOne${','.repeat(limits.importColumns)}`, /^Row 2 has more than 5000 columns/],
    [' \n', /empty/],
    [Buffer.from('Größe,Titel', 'utf16le').toString(), /UTF-16/],
  ])('in the file stops the import: %#', async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({ code: 'invalid-file', message: expect.stringMatching(message) });
  });

  test('an encoding is named or marked, and never guessed', () => {
    const western = Buffer.from([0x80, 0xe9]);
    expect(() => decodeTable('a.csv', western)).toThrow('a.csv is not utf-8 text.');
    expect(decodeTable('a.csv', western, 'windows-1252')).toBe('€é');
    expect(decodeTable('a.csv', Buffer.from('\uFEFF€é', 'utf16le'))).toBe('€é');
    expect(() => decodeTable('a.xlsx', Buffer.from('PK\x03\x04'))).toThrow('is a workbook');
  });
});

const awkward = fc
  .array(fc.constantFrom('a', 'é', '=', '+', '-', '@', "'", '"', ',', ';', '\t', '\n', ' ', '|'), { maxLength: 12 })
  .map((pieces) => pieces.join(''));

test('whatever is exported starts no formula, and is read back as it was', async () => {
  const separators = fc.constantFrom('comma', 'semicolon', 'tab');
  await fc.assert(
    fc.asyncProperty(
      fc.array(
        awkward.map((text) => text.trim()),
        { minLength: 1, maxLength: 4 },
      ),
      separators,
      async (bodies, separator) => {
        const rows = bodies.map((body, index) => [`S-${index}`, '', 'Title', body]);
        for (const body of bodies) expect(writeTable([[body]], separator, false)).not.toMatch(/^"\s*[=+\-@]/);
        const text = writeTable([['Slipway key', 'External key', 'Title', 'Description'], ...rows], separator, true);
        expect((await read(text)).tickets.map(({ body }) => body)).toEqual(bodies);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('full-width letters in a column, a priority or a state count as plain ones', async () => {
  const options = { includeFinished: false, includeComments: false };
  const { tickets } = await readTickets('Ｔｉｔｌｅ,Priority,Status\nOpen,Ｌｏｗ,\nOld,,Ｄｏｎｅ', options);
  expect(tickets).toMatchObject([{ title: 'Open', priority: 'low' }]);
});

test('too many rows are refused before the first is given', async () => {
  const { rows } = readTable(`Title\n${'a\n'.repeat(limits.importRows + 1)}`);
  await expect(rows[Symbol.asyncIterator]().next()).rejects.toThrow('more than 100,000 rows');
});

test('any text is read, or refused with its cause', async () => {
  await fc.assert(
    fc.asyncProperty(awkward, awkward, async (above, below) => {
      const result = await read(`${above}\nTitle,Notes\n${below}`).catch((error) => error);
      if (result instanceof Error) expect(result).toMatchObject({ code: 'invalid-file' });
      else for (const { title } of result.tickets) expect(title).toMatch(/^\S(.*\S)?$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});
